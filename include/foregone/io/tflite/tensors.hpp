#pragma once

/// The tensors of a .tflite file's first subgraph. The numbers of the fields are those of its schema,
/// version 3.

#include <foregone/io/import/builder.hpp>
#include <foregone/io/import/plan.hpp>
#include <foregone/io/tflite/flatbuffer.hpp>

#include <cstdint>

namespace foregone::tflite {

using importer::encoding;
using importer::integers;

// clang-format off
struct model_field { enum { version, operator_codes, subgraphs, description, buffers }; };
struct subgraph_field { enum { tensors, inputs, outputs, operators }; };
struct tensor_field { enum { shape, type, buffer, name, quantization, is_variable, sparsity, shape_signature }; };
struct quantization_field { enum { min, max, scale, zero_point, details_type, details, quantized_dimension }; };
struct operator_field { enum { opcode_index, inputs, outputs, builtin_options_type, builtin_options }; };
struct operator_code_field { enum { deprecated_builtin_code, custom_code, version, builtin_code }; };
struct buffer_field { enum { data, offset, size }; };
// clang-format on

enum tensor_type : std::int8_t { float32 = 0, float16 = 1, int32 = 2, uint8 = 3, int64 = 4, int8 = 9 };

struct tensor_info {
    int index; ///< −1 for an optional one that is left out.
    integers shape;
    std::int8_t type;
    vector_at data; ///< Its bytes, if it is a constant.
    table_at quantization;
    importer::span name;

    [[nodiscard]] constexpr bool is_constant() const { return data.count > 0; }
    [[nodiscard]] constexpr bool holds_codes() const { return type == int8 || type == uint8; }
    [[nodiscard]] constexpr bool holds_sizes() const { return type == int32 || type == int64; }
};

template <class Byte>
struct model_file : flatbuffer<Byte> {
    vector_at operator_codes{}, buffers{}, tensors{}, inputs{}, outputs{}, operators{};

    constexpr void read_header() {
        const table_at model = this->root(),
                       graph = this->table(this->vector(model, model_field::subgraphs), 0);
        this->require(this->template field<std::uint32_t>(model, model_field::version) == 3);
        operator_codes = this->vector(model, model_field::operator_codes);
        buffers = this->vector(model, model_field::buffers);
        tensors = this->vector(graph, subgraph_field::tensors);
        inputs = this->vector(graph, subgraph_field::inputs);
        outputs = this->vector(graph, subgraph_field::outputs);
        operators = this->vector(graph, subgraph_field::operators);
        this->require(inputs.count > 0 && outputs.count > 0);
    }

    /// Fails with a tensor's name, unless the condition holds.
    constexpr bool require_of(const tensor_info& tensor, bool condition, tflite_problem problem) {
        if (!condition && !this->failed()) this->found.name = tensor.name;
        return this->require(condition, problem);
    }

    constexpr tensor_info tensor(int index) {
        if (index == -1) return {-1, {}, float32, {}, {}, {}};
        const table_at own = this->table(tensors, index);
        const table_at buffer =
            this->table(buffers, this->template field<std::uint32_t>(own, tensor_field::buffer));
        tensor_info read{index,
                         list_of(this->vector(own, tensor_field::shape)),
                         this->template field<std::int8_t>(own, tensor_field::type),
                         this->vector(buffer, buffer_field::data, 1),
                         this->table(own, tensor_field::quantization),
                         this->text(own, tensor_field::name)};
        // Large files, and those from PyTorch, keep a buffer's bytes behind the FlatBuffer.
        const auto offset = this->template field<std::int64_t>(buffer, buffer_field::offset);
        const auto length = this->template field<std::int64_t>(buffer, buffer_field::size);
        if (offset > 1 && this->require(length >= 0) && this->holds(offset, length))
            read.data = {static_cast<int>(offset), static_cast<int>(length)};
        require_of(read, this->table(own, tensor_field::sparsity).byte == 0,
                   tflite_problem::unsupported_type);
        return read;
    }

    /// Its shape, with −1 for each size that is open; or nothing.
    constexpr integers signature_of(const tensor_info& tensor) {
        return list_of(this->vector(this->table(tensors, tensor.index), tensor_field::shape_signature));
    }

    /// The codes of an unsigned tensor are taken to be 128 less.
    constexpr affine_coding coding_of(const tensor_info& tensor) {
        const vector_at scales = this->vector(tensor.quantization, quantization_field::scale);
        if (!require_of(tensor, scales.count == 1, tflite_problem::unsupported_type)) return {};
        return {this->template element<float>(scales, 0),
                zero_point_of(tensor, 0) + (tensor.type == uint8 ? INT8_MIN : 0)};
    }

    /// A constant that has a scale for each channel has them along `unit_axis`.
    constexpr importer::constant constant_of(const tensor_info& tensor, int unit_axis = -1) {
        const encoding type = tensor.type == float32   ? encoding::float32
                              : tensor.type == float16 ? encoding::float16
                              : tensor.type == int32   ? encoding::int32
                                                       : encoding::int8;
        require_of(tensor, tensor.is_constant(), tflite_problem::unsupported_operands);
        require_of(tensor, type != encoding::int8 || tensor.type == int8, tflite_problem::unsupported_type);
        for (int d = 0; d < tensor.shape.count; ++d) this->require(tensor.shape.at[d] > 0);
        if (!require_of(tensor, std::int64_t{volume(tensor.shape)} * size_of(type) == tensor.data.count,
                        tflite_problem::malformed))
            return {importer::immediate(1)};
        importer::constant read{importer::tensor::packed(type, tensor.data.first, tensor.shape)};
        if (type != encoding::int8) return read;

        const vector_at scales = this->vector(tensor.quantization, quantization_field::scale);
        const int axis =
            this->template field<std::int32_t>(tensor.quantization, quantization_field::quantized_dimension);
        const bool each = scales.count > 1 && axis == unit_axis && axis >= 0 && axis < tensor.shape.count &&
                          scales.count == tensor.shape.at[axis];
        require_of(tensor, scales.count == 1 || each, tflite_problem::unsupported_type);
        read.quantised = {true, 0, scales.first, each ? 4 : 0, zero_point_of(tensor, 0), false, false};
        // TFLite's kernels take the zero points of weights with many scales to be 0, as their specification
        // says.
        require_of(tensor, unit_axis < 0 || read.quantised.zero_point == 0,
                   tflite_problem::unsupported_weights);
        return read;
    }

    /// The first number of a constant, which must be finite.
    constexpr double number_of(const tensor_info& tensor) {
        const importer::constant read = constant_of(tensor);
        const double stored =
            this->failed() ? 0 : number_at(this->bytes, read.numbers.type, read.numbers.offset);
        const affine_coding coding = read.quantised.given ? coding_of(tensor) : affine_coding{1, 0};
        const bool finite =
            importer::magnitude_bits(stored) < importer::infinite_bits && importer::is_scale(coding.scale);
        return require_of(tensor, finite, tflite_problem::not_finite)
                   ? (stored - coding.zero_point) * static_cast<double>(coding.scale)
                   : 0;
    }

    /// A constant list of sizes, axes or indices.
    constexpr integers integers_of(const tensor_info& tensor) {
        require_of(tensor, tensor.is_constant() && tensor.holds_sizes(),
                   tflite_problem::unsupported_operands);
        return list_of({tensor.data.first, tensor.data.count / (tensor.type == int64 ? 8 : 4)},
                       tensor.type == int64);
    }

private:
    constexpr integers list_of(vector_at list, bool wide = false) {
        integers numbers{};
        while (numbers.count < list.count &&
               this->require(list.count <= importer::rank_limit, tflite_problem::too_large)) {
            const std::int64_t next = wide ? this->template element<std::int64_t>(list, numbers.count)
                                           : this->element(list, numbers.count);
            numbers.at[numbers.count++] =
                static_cast<int>(detail::clamped<std::int64_t>(next, -(1 << 29), 1 << 29));
        }
        return numbers;
    }

    constexpr int zero_point_of(const tensor_info& tensor, int channel) {
        const vector_at points = this->vector(tensor.quantization, quantization_field::zero_point, 8);
        const auto point = points.count > 0 ? this->template element<std::int64_t>(points, channel) : 0;
        return require_of(tensor, point >= INT8_MIN && point <= UINT8_MAX, tflite_problem::not_finite)
                   ? static_cast<int>(point)
                   : 0;
    }
};

} // namespace foregone::tflite
