#pragma once

/// The plan: all that is known of a model before its weights are read, in terms of no file format.
///
/// A front end turns bytes into a plan. The rest of this folder is the back end, which works from that alone:
///   1. grouping      sorts the operations into chains, and those into layers
///   2. types         spells the layers as a network's type, or compares them with one
///   3. parameters    reads each layer's numbers, with the shifts and scales that `folding` merges into them
///   4. compile_time and run_time put those steps together, for angle brackets and for round ones

#include <foregone/data/classes.hpp>
#include <foregone/io/import/status.hpp>
#include <foregone/io/import/tensor.hpp>
#include <foregone/support/slicing.hpp>

#include <concepts>
#include <cstddef>

namespace foregone::importer {

/// The limits that `too_large` states. A front end checks the first two, and `group` the others.
inline constexpr std::size_t byte_limit = 10 << 20;
inline constexpr int width_limit = 16'384;
inline constexpr int parameter_limit = 1 << 20;
inline constexpr int layer_limit = 64;

/// One of the library's activations, as a value. `relu` is a clip from 0 with an open end.
struct planned_activation {
    enum kinds { linear, clip, leaky_relu, elu, sigmoid, tanh, softmax, log_softmax, other } kind;
    double first, second; ///< Its template arguments.

    friend constexpr bool operator==(const planned_activation&, const planned_activation&) = default;
};

/// The size of a clip's open end: the largest float, which any scalar type and any later arithmetic can hold.
inline constexpr double open_end = 0x1.fffffep127;

/// What becomes of the value x in column c of a signal. The column's constant k is element c of `operand`.
struct operation {
    enum kinds {
        shift,       ///< x + factor·k
        multiply,    ///< x·factor·k
        divide,      ///< x / k
        normalise,   ///< x / √(k + factor)
        product,     ///< Σᵢ xᵢ·operand[i][c], so the last axis of the operand runs over the units
        activate,    ///< activation(x)
        add,         ///< x + y, where y is in column c of a second signal of the same width
        concatenate, ///< the columns of one signal, and then those of a second
    } kind{};
    int from[2]{}; ///< The signals that it reads. They come before its own.
    tensor operand{};
    double factor{};
    planned_activation activation{};
    location where{}; ///< What to report if it turns out to be bad.

    [[nodiscard]] constexpr bool is_columnwise() const { return kind < product; }
    [[nodiscard]] constexpr bool is_join() const { return kind >= add; }
};

/// A graph of operations. As in a network, signal 0 is the input, and signal i + 1 the output of operation i.
/// The front end vouches that the widths agree, and that each tensor lies within its file.
struct plan {
    /// A layer takes a product, a bias, the four operations of a batch normalisation, a scale and an
    /// activation.
    static constexpr int capacity = 8 * layer_limit;

    int inputs;
    bool doubles; ///< The network computes in `double`.
    operation operations[capacity];
    int length;
    int output;         ///< A signal. Operations that do not lead to it are left out.
    class_table labels; ///< One for each output, or none.
    int labels_byte;

    /// Gives the new operation's signal.
    constexpr int append(const operation& next) {
        operations[length] = next;
        return ++length;
    }

    [[nodiscard]] constexpr const operation& maker_of(int signal) const { return operations[signal - 1]; }
};

/// A job that is made from a `file_pair`, and ends with a plan, unless it has `found` a fault.
template <class Reader>
concept front_end = job<Reader> && requires(const Reader& reader, decltype(reader.start())& state) {
    reader.files[0].first;
    { state.model } -> std::same_as<plan&>;
    { state.found() } -> std::convertible_to<fault<typename Reader::problem_type>>;
};

} // namespace foregone::importer
