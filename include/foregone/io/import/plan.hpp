#pragma once

/// The plan: all that is known of a model before its weights are read, in terms of no file format.
///
/// A front end turns bytes into a plan, through a `builder`. The rest of this folder is the back end, which
/// works from the plan alone:
///   1. grouping      sorts the operations into layers
///   2. types         spells the layers as a network's type, and `matching` compares them with one
///   3. parameters    reads each layer's numbers, with the shifts and scales that `folding` merges into them
///   4. compile_time and run_time put those steps together, for angle brackets and for round ones
/// A plan whose inputs are codes takes the same steps in int8/.

#include <foregone/data/classes.hpp>
#include <foregone/graph/window.hpp>
#include <foregone/io/import/planned_recurrence.hpp>
#include <foregone/io/import/status.hpp>
#include <foregone/io/import/tensor.hpp>
#include <foregone/quantize/tflite/coding.hpp>
#include <foregone/support/slicing.hpp>

#include <concepts>
#include <cstddef>

namespace foregone::importer {

/// The limits that `too_large` states. A front end checks the first, the `builder` those on widths, and
/// `group` the others.
inline constexpr std::size_t byte_limit = 10 << 20;
inline constexpr int width_limit = 16'384; ///< of a layer's units or channels, and of the terms of one sum
inline constexpr int signal_limit = 1 << 20;
inline constexpr int parameter_limit = 1 << 20, int8_parameter_limit = 4 << 20;
inline constexpr int layer_limit = 128;
inline constexpr int port_limit = 16;

/// One of the library's activations, as a value. `relu` is a clip from 0 with an open end.
struct planned_activation {
    enum kinds {
        linear,
        clip,
        leaky_relu,
        elu,
        sigmoid,
        tanh,
        gelu,
        gelu_tanh,
        silu,
        softplus,
        hard_sigmoid,
        hard_swish,
        square,
        square_root,
        inverse_square_root,
        exponential,
        logarithm,
        reciprocal,
        other,
        softmax,
        log_softmax
    } kind;

    double first, second; ///< Its template arguments. In int8, the first of a softmax multiplies its inputs.

    [[nodiscard]] constexpr bool is_joint() const { return kind >= softmax; }

    friend constexpr bool operator==(const planned_activation&, const planned_activation&) = default;
};

/// The shortest decimal that rounds to the same float: 0.01 for 0.009999999776. That is what the model's
/// author wrote, and it gives the type that a user would write.
template <class Real>
constexpr Real as_written(Real x) {
    if (!(x > -1e6 && x < 1e6) || static_cast<Real>(static_cast<float>(x)) != x) return x;
    Real power = 1;
    for (int digits = 0; digits <= 12; ++digits, power *= 10) {
        const auto halves = static_cast<std::int64_t>(2 * x * power);
        const std::int64_t nearest = (halves + (x < 0 ? -1 : 1)) / 2;
        const Real decimal = static_cast<Real>(nearest) / power;
        if (static_cast<float>(decimal) == static_cast<float>(x)) return decimal;
    }
    return x;
}

/// The size of a clip's open end: the largest float, which any scalar type and any later arithmetic can hold.
inline constexpr double open_end = 0x1.fffffep127;

/// What becomes of the value x in cell c of a signal. The cell's constant k is element c of `operand`, which
/// repeats.
struct operation {
    enum kinds {
        shift,      ///< x + factor·k
        multiply,   ///< x·factor·k
        divide,     ///< x / k
        normalise,  ///< x / √(k + factor)
        product,    ///< Σᵢ xᵢ·operand[i][c], so the last axis of the operand runs over the units
        convolve,   ///< the same under a window, with i over its taps and then a group's channels
        layer_norm, ///< (x − mean) / √(variance + factor), over the channels
        activate,   ///< activation(x)
        prelu,      ///< x above zero, and k·x below
        at_least,   ///< the larger of x and k
        at_most,    ///< the smaller
        max_pool,
        average_pool, ///< It counts padding as zeros if `factor` is 1.
        mean,         ///< The same without padding; but in int8 it is a sum, times `factor`.
        copy,         ///< Cell c of the output is cell `operand.position(c)`.
        quantise,     ///< x, rounded to `coding`
        recur,        ///< a `planned_recurrence`, from zeros. Its output has the shape of `operand`.
        add,         ///< x + y, where y is in the same cell of a second signal, or one of the two is repeated
        subtract,    ///< x − y
        times,       ///< x·y
        recur_from,  ///< `recur`, from the state y
        concatenate, ///< at each position, the channels of one signal, and then those of a second
    } kind{};

    int from[2]{}; ///< The signals that it reads. They come before its own.
    tensor operand{};
    double factor{};
    planned_activation activation{};
    location where{}; ///< What to report if it turns out to be bad.

    integers shapes[2]{}; ///< Of what it reads, channels last. If left out, they are as they were made.
    integers output{};    ///< `append` works it out.
    window_axis down{}, across{};
    int groups = 1;
    quantisation quantised{}; ///< Of the operand.
    derivation derived{};     ///< Of the operand, if it is not a matrix.
    affine_coding coding{};
    int recurrence{}; ///< Its place among those of the plan.

    [[nodiscard]] constexpr bool is_recurrent() const { return kind == recur || kind == recur_from; }
    [[nodiscard]] constexpr bool is_columnwise() const { return kind < product; }
    [[nodiscard]] constexpr bool is_join() const { return kind >= add; }
    [[nodiscard]] constexpr bool has_window() const {
        return kind == convolve || (kind >= max_pool && kind <= mean);
    }

    [[nodiscard]] constexpr bool is_padded() const {
        return down.before + down.after + across.before + across.after > 0;
    }

    /// The cells after which its constants repeat.
    [[nodiscard]] constexpr int period() const { return volume(operand.shape()); }
};

constexpr bool holds_codes(const operation& own) {
    return own.quantised.given && (own.operand.type == encoding::int8 || own.operand.type == encoding::uint8);
}

/// The inputs or the outputs of a model, which are joined in one row.
struct ports {
    struct port {
        int end; ///< Of its cells in the row.
        affine_coding coding;
    } at[port_limit];
    int count;

    [[nodiscard]] constexpr int holding(int cell) const {
        int p = 0;
        while (p + 1 < count && cell >= at[p].end) ++p;
        return p;
    }
};

/// A graph of operations. As in a network, signal 0 is the input, and signal i + 1 the output of operation i.
/// The front end vouches that the shapes agree, and that each tensor lies within its file.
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
    ports input_ports, output_ports;
    planned_recurrence recurrences[layer_limit];
    int recurrence_count;
    signs_of_recurrence signs;
    bool in_int8;       ///< Some signal is quantised, and so all must be.
    bool rounds_freely; ///< Its format does not ask for exact integers, so a few weights of −128 may be −127.

    /// Gives the new operation's signal.
    constexpr int append(operation next) {
        for (int k = 0; k < 2; ++k)
            if (next.shapes[k].count == 0) next.shapes[k] = shape_of(next.from[k]);
        if (next.kind == operation::product) next.shapes[0] = {1, {volume(next.shapes[0])}};
        next.output = output_of(next);
        operations[length] = next;
        return ++length;
    }

    [[nodiscard]] constexpr const operation& maker_of(int signal) const { return operations[signal - 1]; }

    [[nodiscard]] constexpr integers shape_of(int signal) const {
        return signal == 0 ? integers{1, {inputs}} : maker_of(signal).output;
    }

private:
    static constexpr integers output_of(const operation& made) {
        if (made.kind == operation::copy || made.is_recurrent()) return made.operand.shape();
        integers shape = made.shapes[made.is_join() && made.kind != operation::concatenate &&
                                     volume(made.shapes[1]) > volume(made.shapes[0])];
        const auto slide = [](int& length, window_axis along) {
            length = static_cast<int>(along.outputs(static_cast<std::size_t>(length)));
        };
        if (made.has_window()) slide(shape.at[shape.count - 2], made.across);
        if (made.has_window() && shape.count == 3) slide(shape.at[0], made.down);
        int& channels = shape.at[shape.count - 1];
        if (made.kind == operation::product || made.kind == operation::convolve)
            channels = made.operand.last_axis().size;
        if (made.kind == operation::concatenate) channels += made.shapes[1].last();
        return shape;
    }
};

/// A job that is made from a `file_pair`, and ends with a plan, unless it has `found` a fault. If it has
/// `name_operators(state, fault, status)`, that sets the `op` of a status, whose span is then its own affair.
template <class Reader>
concept front_end = job<Reader> && requires(const Reader& reader, decltype(reader.start())& state) {
    reader.files[0].first;
    { state.model } -> std::same_as<plan&>;
    { state.found() } -> std::convertible_to<fault<typename Reader::problem_type>>;
};

/// How an import ended: with the fault of its front end, or else with a `later` one.
template <front_end Reader, class Problem = typename Reader::problem_type>
constexpr import_status<Problem> status_of(const Reader& reader, const auto& state, const plan_fault& later) {
    const fault<Problem> found =
        state.found().any() ? fault<Problem>{state.found()} : translated<Problem>(later);
    import_status<Problem> status{found.problem, static_cast<std::size_t>(found.byte),
                                  static_cast<std::size_t>(found.node)};
    [[maybe_unused]] const signs_of_recurrence& signs = state.model.signs;
    if constexpr (requires { Problem::written_out_recurrence; })
        if (found.problem == Problem::unsupported_operator
                ? signs.has_loop
                : signs.is_unrolled() &&
                      (found.problem == Problem::too_large || found.problem == Problem::unsupported_operands))
            status.problem = Problem::written_out_recurrence;
    copy_name(reader.files[0].first, found.name, status.name);
    if constexpr (requires { reader.name_operators(state, found, status); })
        reader.name_operators(state, found, status);
    else
        copy_name(reader.files[0].first, found.op, status.op);
    return status;
}

} // namespace foregone::importer
