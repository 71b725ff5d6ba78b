#pragma once

#include <foregone/math/vector.hpp>
#include <foregone/model/inputs.hpp>
#include <foregone/support/refusal.hpp>

#include <boost/hana/at.hpp>
#include <boost/hana/basic_tuple.hpp>
#include <boost/hana/fold_left.hpp>
#include <boost/hana/unpack.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

/// For a call of a whole model. A build for size would give each of its steps a stack frame, where one for
/// speed inlines them unasked.
#ifdef __OPTIMIZE_SIZE__
#define FOREGONE_ONE_FRAME [[gnu::flatten]]
#else
#define FOREGONE_ONE_FRAME
#endif

namespace foregone {

template <class Row>
concept code_row = fixed_row<Row> && std::same_as<element_of<Row>, std::int8_t>;

/// Integer layers, from 8-bit input codes to output codes: the heart of an `int8_model`.
template <class... Layers>
struct int8_network {
    using tuple = boost::hana::basic_tuple<Layers...>;

    template <std::size_t Index>
    using layer_type = std::remove_reference_t<decltype(boost::hana::at_c<Index>(std::declval<tuple&>()))>;

    static constexpr std::size_t depth = sizeof...(Layers);
    static constexpr std::size_t inputs = layer_type<0>::inputs;
    static constexpr std::size_t outputs = layer_type<depth - 1>::outputs;
    using code = typename layer_type<depth - 1>::code;

    /// The most hidden codes that are alive at once: those of two neighbouring layers.
    static constexpr std::size_t hidden_bytes = [] {
        const std::size_t widths[] = {0, Layers::outputs...};
        std::size_t most = 0;
        for (std::size_t i = 1; i < depth; ++i)
            if (widths[i - 1] + widths[i] > most) most = widths[i - 1] + widths[i];
        return most;
    }();

    /// Budgets for one inference. The scratch bytes are on the stack, beside the call's own frame.
    static constexpr std::size_t weight_bytes = sizeof(tuple);
    static constexpr std::size_t scratch_bytes = (hidden_bytes + ... + Layers::scratch_bytes);
    static constexpr std::size_t multiply_accumulates = (Layers::multiply_accumulates + ...);

    tuple layers{};

    template <std::size_t Index>
    [[nodiscard]] constexpr const layer_type<Index>& layer() const {
        return boost::hana::at_c<Index>(layers);
    }

    template <std::size_t Count>
    [[nodiscard]] constexpr vector<code, outputs> operator()(const std::int8_t (&x)[Count]) const {
        return operator()<std::int8_t[Count]>(x);
    }

    template <code_row Row>
    [[nodiscard]] constexpr vector<code, outputs> operator()(const Row& x) const {
        vector<code, outputs> y;
        (*this)(x, y);
        return y;
    }

    /// Writes to a buffer of the caller's, which must not overlap `x`.
    template <code_row Row>
    constexpr void operator()(const Row& x, vector<code, outputs>& y) const {
        if constexpr (length_of<Row> != inputs) {
            refuse(error<wrong_number_of_inputs<expected_count<inputs>, given_count<length_of<Row>>>>);
            y = {};
        } else {
            infer(&x[0], y.cells);
        }
    }

    friend constexpr bool operator==(const int8_network& left, const int8_network& right) {
        return boost::hana::unpack(left.layers, [&](const auto&... lefts) {
            return boost::hana::unpack(right.layers,
                                       [&](const auto&... rights) { return ((lefts == rights) && ...); });
        });
    }

private:
    /// The outputs of the first `Done` layers.
    template <std::size_t Done>
    struct signal {
        const std::int8_t* codes;
    };

    /// Left to itself, an optimiser nests frames, or gathers the spills of all layers in one. So each layer
    /// is called out of line, unless it is so small that the call would be felt.
    template <class Layer>
    static constexpr void run(const Layer& each, const std::int8_t* x, typename Layer::code* y) {
        constexpr bool tiny_network = depth <= 2 && multiply_accumulates <= 64;
        constexpr bool one_short_loop =
            Layer::inputs + Layer::outputs <= 17 && (Layer::inputs == 1 || Layer::outputs == 1);
        if constexpr (tiny_network || one_short_loop)
            each.forward(x, y);
        else
            each.forward_out_of_line(x, y);
    }

    /// A fold over the layers, which write to the two ends of one scratch array in turn, and the last to `y`.
    constexpr void infer(const std::int8_t* x, code* y) const {
        alignas(4) std::int8_t scratch[hidden_bytes + (depth == 1)];
        const auto pass = [&]<std::size_t Done, class Layer>(signal<Done> before, const Layer& each) {
            if constexpr (Done + 1 == depth) {
                run(each, before.codes, y);
                return signal<depth>{};
            } else {
                std::int8_t* const after = Done % 2 == 0 ? scratch : scratch + hidden_bytes - Layer::outputs;
                run(each, before.codes, after);
                return signal<Done + 1>{after};
            }
        };
        boost::hana::fold_left(layers, signal<0>{x}, pass);
    }
};

} // namespace foregone
