#pragma once

/// Layers in integers, one for each form. Their `form` and its members read as those of a float layer do.

#include <foregone/kernels/int8/convolution.hpp>
#include <foregone/kernels/int8/dense.hpp>
#include <foregone/kernels/lanes.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/model/forms.hpp>
#include <foregone/model/layer_facts.hpp>
#include <foregone/quantize/int8/activations.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace foregone {

namespace detail {

/// What the `Weights` of a layer say of their terms. Unless they say otherwise, those are its inputs' codes.
template <class Weights>
struct terms_of {
    using form = forms::weighted_sums;
    static constexpr int reach = -INT8_MIN;

    [[gnu::always_inline]] static constexpr void sums(const Weights& weights, auto x, const auto& finish,
                                                      auto... range) {
        kernels::int8::multiply(weights, x, finish, range...);
    }
};

template <class Weights>
    requires requires { Weights::reach; }
struct terms_of<Weights> {
    using form = typename Weights::form;
    static constexpr int reach = Weights::reach;

    static constexpr void sums(const Weights& weights, auto... arguments) { weights.sums(arguments...); }
};

} // namespace detail

/// Weighted sums. An output of filter f takes three steps, and only the second one rounds:
///
///     sum   = Σ weight(k, f)·x[source(u, k)]
///     level = saturate((sum·multipliers[f] + biases[f]) >> shift)
///     code  = activation(level)
///
/// All of it fits 32 bits, whatever the inputs: see `cannot_overflow`.
template <class Weights, class Activation>
struct int8_layer {
    using form = typename detail::terms_of<Weights>::form;
    using weights_type = Weights;
    using code = typename Activation::code;
    static constexpr std::size_t inputs = Weights::inputs, outputs = Weights::outputs;
    static constexpr std::size_t terms = Weights::terms, filters = Weights::filters;
    static constexpr std::size_t multiply_accumulates = terms * outputs;
    static constexpr int reach = detail::terms_of<Weights>::reach; ///< of a term's magnitude

    /// Whether the activation takes all levels at once, as softmax does. Those keep all their 32 bits.
    static constexpr bool joint = Activation::level_bits == 32;
    static constexpr std::size_t scratch_bytes =
        scratch_bytes_of<Weights> + (joint ? outputs * sizeof(std::int32_t) : 0);

    /// The calibrated range fills 24 bits before the shift, which leaves room for sums far outside it. The
    /// longest sums take 26, to keep their multipliers above 1.
    static constexpr int shift = joint ? 0 : (terms > 1024 ? 26 : 24) - Activation::level_bits;

    std::int32_t biases[filters]{};
    std::uint16_t multipliers[filters]{};
    Activation activation{};
    Weights weights{};

    [[nodiscard]] static constexpr std::size_t source(std::size_t output, std::size_t term)
        requires has_sources<Weights>
    {
        return Weights::source(output, term);
    }

    /// In [−127, 127].
    [[nodiscard]] constexpr int weight(std::size_t term, std::size_t filter) const {
        return weights(term, filter);
    }

    /// It never falls as the sum rises.
    [[nodiscard]] constexpr std::int32_t level(std::size_t filter, std::int32_t sum) const {
        return level_of(sum * multipliers[filter] + biases[filter]);
    }

    /// The code; or the level, if the activation is `joint`.
    [[nodiscard, gnu::always_inline]] constexpr std::int32_t code_of(std::size_t filter,
                                                                     std::int32_t sum) const {
        if constexpr (is_tabled)
            return activation(level(filter, sum));
        else
            return level_of(sum * multipliers[filter] + biases[filter]);
    }

    /// The same in the parts that an `output_stage` asks for.
    template <class Sums>
    [[nodiscard, gnu::always_inline]] static Sums start(std::size_t /*filter*/) {
        return Sums{};
    }
    template <class Sums>
    [[nodiscard, gnu::always_inline]] auto rescaling_of(std::size_t filter) const {
        return [this, multiplier = kernels::int8::load<Sums>(multipliers + filter),
                bias = kernels::int8::load<Sums>(biases + filter)](Sums sums) FOREGONE_INT8_INLINE {
            sums = level_of(sums * multiplier + bias);
            if constexpr (is_tabled && kernels::int8::many_sums<Sums>)
                for (std::size_t k = 0; k < kernels::int8::count_of<Sums>; ++k)
                    sums[k] = +activation(sums[k]);
            else if constexpr (is_tabled)
                sums = +activation(sums);
            static_cast<void>(this);
            return sums;
        };
    }

    /// Whether a filter's arithmetic fits 32 bits for every input, given the sum of its weights' magnitudes.
    [[nodiscard]] constexpr bool cannot_overflow(std::size_t filter, std::int64_t magnitudes) const {
        const std::int64_t bias = biases[filter];
        const auto multiplier = detail::larger<std::int64_t>(multipliers[filter], 1);
        return reach * magnitudes * multiplier + (bias < 0 ? -bias : bias) <= INT32_MAX;
    }

    /// Sets all outputs, or only the parts in a `range` from the first up to the last. With a joint
    /// activation it gives their levels.
    [[gnu::always_inline]] constexpr void forward_part(typename Weights::input_codes x, auto* __restrict y,
                                                       auto... range) const {
        using stage =
            kernels::int8::output_stage<int8_layer,
                                        kernels::int8::write_to<std::remove_reference_t<decltype(*y)>>>;
        const stage finish{*this, {y}};
        detail::terms_of<Weights>::sums(weights, x, finish, range...);
    }

    /// `x` must not overlap `y`.
    FOREGONE_INLINE constexpr void forward(typename Weights::input_codes x, code* __restrict y) const {
        if constexpr (joint) {
            std::int32_t levels[outputs];
            forward_part(x, +levels);
            activation.apply(levels, y);
        } else {
            forward_part(x, y);
        }
    }

    /// The same in a stack frame of its own, and in only one.
    [[gnu::noinline, gnu::flatten]] constexpr void forward_out_of_line(typename Weights::input_codes x,
                                                                       code* __restrict y) const {
        forward(x, y);
    }

    /// For a join. As one argument, the pair would take room on the caller's stack.
    [[gnu::noinline, gnu::flatten]] constexpr void forward_out_of_line(const auto* a, const auto* b,
                                                                       code* __restrict y) const {
        forward(typename Weights::input_codes{a, b}, y);
    }

    friend constexpr bool operator==(const int8_layer&, const int8_layer&) = default;

private:
    static constexpr bool is_tabled = !joint && !std::is_same_v<Activation, int8_identity<code>>;

    template <class Sums>
    [[gnu::always_inline]] static constexpr Sums level_of(Sums scaled) {
        if constexpr (joint)
            return scaled;
        else
            return kernels::int8::saturate<Activation::level_bits, shift>(scaled);
    }
};

/// The largest code among the sources that a float `Layer` names. They share one rising coding, so it is the
/// code of the largest value.
template <class Layer>
struct int8_maximum {
    using form = forms::maximum;
    using code = std::int8_t;
    static constexpr std::size_t inputs = Layer::inputs, outputs = Layer::outputs, terms = Layer::terms;
    static constexpr std::size_t multiply_accumulates = 0, scratch_bytes = 0;

    [[nodiscard]] static constexpr std::size_t source(std::size_t output, std::size_t term) {
        return Layer::source(output, term);
    }

    FOREGONE_INLINE static constexpr void forward_part(const code* x, code* __restrict y, std::size_t first,
                                                       std::size_t last) {
        if constexpr (windowed_layer<Layer>) {
            kernels::int8::window_maxima<typename Layer::geometry::window>(x, y, first, last);
        } else {
            for (std::size_t u = first; u < last; ++u) {
                y[u] = INT8_MIN;
                for (std::size_t k = 0; k < terms; ++k) y[u] = detail::larger(y[u], x[source(u, k)]);
            }
        }
    }

    FOREGONE_INLINE static constexpr void forward(const code* x, code* y) {
        if constexpr (windowed_layer<Layer>)
            kernels::int8::window_maxima<typename Layer::geometry::window>(x, y);
        else
            forward_part(x, y, 0, outputs);
    }

    [[gnu::noinline, gnu::flatten]] static constexpr void forward_out_of_line(const code* x,
                                                                              code* __restrict y) {
        forward(x, y);
    }

    friend constexpr bool operator==(const int8_maximum&, const int8_maximum&) = default;
};

namespace detail {

// A member that may be missing takes a base class. They form a chain, so that none of them is empty: see
// `callable`.

template <class Layer, class Base>
struct name_from : Base {};
template <class Layer, class Base>
    requires requires { Layer::name; }
struct name_from<Layer, Base> : Base {
    static constexpr auto& name = Layer::name;
};

template <class Layer, class Base>
struct settings_from : Base {};
template <class Layer, class Base>
    requires requires { Layer::settings; }
struct settings_from<Layer, Base> : Base {
    static constexpr auto& settings = Layer::settings;
};

template <class Layer, class Base>
struct second_inputs_from : Base {};
template <join_layer Layer, class Base>
struct second_inputs_from<Layer, Base> : Base {
    static constexpr std::size_t second_inputs = Layer::second_inputs;
};

} // namespace detail

/// What a float `Layer` becomes: one of the above, with the labels of the original. Layers that differ only
/// in those share their machine code.
template <class Layer, class Arithmetic>
struct quantized_layer
    : detail::name_from<Layer, detail::settings_from<Layer, detail::second_inputs_from<Layer, Arithmetic>>> {
    using float_layer = Layer;
    static constexpr bool numbered = numbered_layer<Layer>;
};

} // namespace foregone
