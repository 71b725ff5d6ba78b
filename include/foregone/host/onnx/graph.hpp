#pragma once

/// An ONNX graph as it grows. A protobuf message is a string, whose fields are joined with +. Their numbers
/// are those of onnx.proto.

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>
#include <type_traits>
#include <vector>

namespace foregone::host::to_onnx {

using std::string;
using integers = std::vector<std::int64_t>;

inline string varint(std::uint64_t number) {
    string bytes;
    for (; number > 127; number >>= 7) bytes += static_cast<char>(number | 128);
    return bytes + static_cast<char>(number);
}

inline string field(unsigned number, std::int64_t integer) {
    return varint(number << 3) + varint(static_cast<std::uint64_t>(integer));
}

inline string field(unsigned number, const string& body) {
    return varint(number << 3 | 2) + varint(body.size()) + body;
}

inline string fields(unsigned number, const auto& list) {
    string bytes;
    for (const auto& each : list) bytes += field(number, each);
    return bytes;
}

template <class T>
string little_endian(T number) {
    auto bits =
        __builtin_bit_cast(std::conditional_t < sizeof(T) == 4, std::uint32_t, std::uint64_t >, number);
    string bytes;
    for (; bytes.size() < sizeof(T); bits >>= 8) bytes += static_cast<char>(bits);
    return bytes;
}

enum data_type { float32 = 1, int64 = 7, text = 8, float64 = 11 };

template <class T>
inline constexpr data_type type_of = std::integral<T> ? int64
                                     : sizeof(T) == 4 ? float32
                                                      : float64;

/// Each is a field of a node: a name, a value, and the value's type.
inline string attribute(const char* name, int value) {
    return field(5, field(1, name) + field(3, value) + field(20, 2));
}
inline string attribute(const char* name, const char* value) {
    return field(5, field(1, name) + field(4, value) + field(20, 3));
}
inline string attribute(const char* name, const integers& value) {
    return field(5, field(1, name) + fields(8, value) + field(20, 7));
}
inline string attribute(const char* name, double value) {
    return field(5, field(1, name) + varint(2 << 3 | 5) + little_endian(static_cast<float>(value)) +
                        field(20, 1));
}

/// A signal of one example, behind an axis for the batch. The `sizes` are channels-last, however it lies.
struct tensor {
    string name;
    integers sizes;
    bool channels_first = false;
};

inline integers joined(integers first, const integers& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

class graph_writer {
public:
    string fields_so_far;
    string layer; ///< with which the next names begin

    string constant(const char* what, const integers& sizes, data_type type, const string& data) {
        string name = next_name(what);
        fields_so_far += field(5, fields(1, sizes) + field(2, type) + field(8, name) + data);
        return name;
    }

    /// Of the numbers `cell(0)`, `cell(1)` and so on.
    string constant(const char* what, const integers& sizes, const auto& cell) {
        std::size_t count = 1;
        for (const std::int64_t size : sizes) count *= static_cast<std::size_t>(size);
        string bytes;
        for (std::size_t at = 0; at < count; ++at) bytes += little_endian(cell(at));
        return constant(what, sizes, type_of<decltype(cell(count))>, field(9, bytes));
    }

    string list(const char* what, const integers& numbers) {
        return constant(what, {static_cast<std::int64_t>(numbers.size())},
                        [&](std::size_t at) { return numbers[at]; });
    }

    /// Gives the name of its output. That of any other is the same with a ' for each place.
    string node(const char* op, const std::vector<string>& inputs, const string& attributes = "",
                std::size_t outputs = 1) {
        string name = next_name(op), message = fields(1, inputs);
        for (std::size_t k = 0; k < outputs; ++k) message += field(2, name + string(k, '\''));
        fields_so_far += field(1, message + field(3, name) + field(4, op) + attributes);
        return name;
    }

    void rename(const string& x, const char* name) {
        fields_so_far += field(1, field(1, x) + field(2, name) + field(4, "Identity"));
    }

    string transposed(const string& x, const integers& axes) {
        return node("Transpose", {x}, attribute("perm", axes));
    }

    string reshaped(const string& x, const integers& sizes) {
        return node("Reshape", {x, list("shape", joined({-1}, sizes))});
    }

    /// The same cells in this shape, with the channels last.
    string last(const tensor& x, const integers& sizes) {
        const string name =
            !x.channels_first
                ? x.name
                : transposed(x.name, x.sizes.size() == 2 ? integers{0, 2, 1} : integers{0, 2, 3, 1});
        return x.sizes == sizes ? name : reshaped(name, sizes);
    }

    /// With the channels first, as ONNX's windows take them. A run of such layers is transposed only at its
    /// ends.
    string first(const tensor& x, const integers& sizes) {
        if (x.channels_first && x.sizes == sizes) return x.name;
        return transposed(last(x, sizes), sizes.size() == 2 ? integers{0, 2, 1} : integers{0, 3, 1, 2});
    }

    /// Declares an input (field 11) or an output (12).
    void port(unsigned number, const string& name, data_type type, const integers& sizes) {
        string axes = field(1, field(2, "batch"));
        for (const std::int64_t size : sizes) axes += field(1, field(1, size));
        fields_so_far += field(number, field(1, name) + field(2, field(1, field(1, type) + field(2, axes))));
    }

private:
    std::size_t names_ = 0;

    string next_name(const string& what) { return layer + '/' + what + '_' + std::to_string(++names_); }
};

/// A layer's inputs, and the shape of its output.
struct site {
    graph_writer& graph;
    tensor a, b;
    integers sizes;

    /// A node on `x` and on constants for each channel.
    [[nodiscard]] string with_channels(const char* op, const string& x, const char* what,
                                       const auto& cell) const {
        return graph.node(op, {x, graph.constant(what, {sizes.back()}, cell)});
    }
};

template <class Shape>
integers sizes_of() {
    return {std::begin(Shape::sizes), std::end(Shape::sizes)};
}

} // namespace foregone::host::to_onnx
