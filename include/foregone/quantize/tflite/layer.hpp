#pragma once

/// An operation of operations.hpp as a layer of an `int8_network`.

#include <foregone/model/layer.hpp>
#include <foregone/model/layer_facts.hpp>
#include <foregone/model/predict.hpp>
#include <foregone/quantize/int8/cost.hpp>
#include <foregone/quantize/int8/network.hpp>
#include <foregone/quantize/tflite/coding.hpp>
#include <foregone/quantize/tflite/operations.hpp>
#include <foregone/quantize/tflite/softmax.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone {
namespace tflite {

template <class Operation>
concept has_weights = requires { typename Operation::weights_type; };

/// It stands for the float layer `Float`, and is named after its operation in a weights file.
template <class Float, class Operation, rescaling Kind = rescaling::any>
struct layer : Operation {
    using operation = Operation;
    static constexpr rescaling kind = Kind;
    using code = std::int8_t;
    template <std::size_t Width, std::size_t Tensors>
    using codings = tensor_codings<Width, Tensors>;

    struct float_layer : Float {
        using original = Float;
        static constexpr auto& name = []() -> auto& {
            if constexpr (has_weights<Operation>)
                return Operation::names[static_cast<int>(Kind)];
            else
                return Operation::name;
        }();
    };

    static constexpr bool numbered = numbered_layer<Float>;
    static constexpr bool joint = false;
    static constexpr bool overwrites_second_input = requires(Operation both) { both.add; };
    static constexpr std::size_t inputs = Float::inputs, outputs = Float::outputs, terms = Float::terms;
    static constexpr std::size_t multiply_accumulates = Float::multiply_accumulates;
    static constexpr std::size_t scratch_bytes = [] {
        if constexpr (has_weights<Operation>)
            return scratch_bytes_of<typename Operation::weights_type> +
                   known_factors<Kind, weighted_sums<typename Operation::weights_type>>::scratch_bytes +
                   (overwrites_second_input ? prepared_addition<Kind, outputs>::scratch_bytes +
                                                  kernels::int8::chip_tiling.positions * Float::filters
                                            : 0);
        return std::size_t{0};
    }();

    [[gnu::always_inline]] constexpr void forward(auto x, code* y) const {
        if constexpr (has_weights<Operation> && kernels::int8::tuned)
            if (!__builtin_is_constant_evaluated()) return this->template run_as<Kind>(x, y);
        this->run(x, y);
    }

    [[gnu::noinline, gnu::flatten]] constexpr void forward_out_of_line(const code* x,
                                                                       code* __restrict y) const {
        forward(x, y);
    }

    [[gnu::noinline, gnu::flatten]] constexpr void forward_out_of_line(const code* a, const code* b,
                                                                       code* y) const {
        forward(kernels::int8::joined_codes<inputs>{a, b}, y);
    }
};

} // namespace tflite

/// Rescaling takes about twice the steps that the library's own int8 layers do.
template <class Float, class Operation, tflite::rescaling Kind>
struct layer_parts<tflite::layer<Float, Operation, Kind>> {
    using cut = detail::int8_parts<tflite::layer<Float, Operation, Kind>>;
    static constexpr std::size_t count = cut::count;
    static constexpr steps cost = cut::cost + 16 * steps{(Float::outputs + count - 1) / count};

    static constexpr void run(const Operation& operation, std::size_t first, std::size_t last, auto output,
                              auto... inputs) {
        operation.run(detail::codes_of(inputs...), output.cells, first, last);
    }
};

} // namespace foregone
