#pragma once

/// An int8 model as a search knows it. Its relaxations are the encoding of its inputs, its integer layers,
/// and the decoding of its outputs.
///
/// Inputs with the same codes are one point to it, so boxes are split where the code changes. A search with
/// enough budget therefore always ends in an answer.

#include <foregone/prove/int8/codings.hpp>
#include <foregone/prove/int8/imported_curves.hpp>
#include <foregone/prove/int8/layers.hpp>
#include <foregone/prove/int8/recurrent.hpp>
#include <foregone/prove/propagate/bounded_model.hpp>
#include <foregone/prove/search/formula.hpp>
#include <foregone/quantize/int8/integer_model.hpp>
#include <foregone/quantize/int8/model.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone::proving {

template <class Model>
concept has_int8_core = quantized_model<Model> || integer_only_model<Model>;

template <class Model>
using int8_lowering = lowering<int8_arithmetic, typename decltype(Model::core)::graph>;

/// Signal 0 of the core: the inputs, after the front if there is one.
template <class Model>
struct relaxed_front : std::type_identity<relaxed_input<Model::inputs>> {};
template <only_indicates Model>
struct relaxed_front<Model>
    : std::type_identity<
          relaxed_graph<relaxed_input<Model::inputs>, indicators_relaxation<first_of_front<Model>>, 0, 0>> {};

template <class Layer>
struct reordering_relaxation : sparse_sums_relaxation<Layer> {
    static constexpr Layer moves{};

    constexpr explicit reordering_relaxation(const auto& /*model*/) : sparse_sums_relaxation<Layer>(moves) {}
};
template <only_reorders Model>
struct relaxed_front<Model>
    : std::type_identity<
          relaxed_graph<relaxed_input<Model::inputs>, reordering_relaxation<first_of_front<Model>>, 0, 0>> {};

template <class Model>
struct relaxed_int8_model {
    static constexpr bool is_imported = requires(const Model& model) { model.output_codings[0].zero_point; };

    template <template <class> class OfFloats, template <class> class OfImport,
              template <class> class OfIntegers>
    using end = saturating_line_relaxation<
        std::conditional_t<is_imported, OfImport<Model>,
                           std::conditional_t<quantized_model<Model>, OfFloats<Model>, OfIntegers<Model>>>>;

    using encoded = relaxed_graph<typename relaxed_front<Model>::type,
                                  end<float_encoding, affine_encoding, integer_encoding>, 0, 0>;
    using core = typename int8_lowering<Model>::template after<encoded>;
    using decoded = relaxed_graph<core, end<float_decoding, affine_decoding, integer_decoding>,
                                  core::signal + 1, core::signal>;
};

template <has_int8_core Model>
struct bounded_model<Model>
    : bounded_graph<Model, typename Model::input_type, typename relaxed_int8_model<Model>::decoded> {
    using base = typename bounded_model::bounded_graph;
    using scalar = typename base::scalar;
    using state = typename base::state;

    constexpr explicit bounded_model(const Model& source)
        : base(source, [&]<class Signal>(Signal) -> auto& {
              if constexpr (Signal::value == 0 || Signal::value > decltype(Model::core)::depth)
                  return source;
              else
                  return source.core.template layer<Signal::value - 1>();
          }) {}

    using base::propagate;

    /// At a point, running the model is cheaper than bounding it, and exact.
    constexpr bool propagate(state& at, steps& budget) const {
        if (at.domain.overflow || !proving::is_point(*this, at.domain.region))
            return base::propagate(at, budget);
        const auto y = cast<double>(this->run(centre_of<scalar>(at.domain.region)));
        for (std::size_t u = 0; u < Model::outputs; ++u) at.graph.ranges[u] = {y.cells[u], y.cells[u]};
        return true;
    }

    [[nodiscard]] constexpr linear_bound<Model::inputs>
    lower_bound(const state& at, const row<Model::outputs>& weights) const {
        if (!proving::is_point(*this, at.domain.region)) return base::lower_bound(at, weights);
        return {
            .offset =
                bounding_lines::constant(atom<Model::outputs>{weights}.over(at.ranges())).sides[0].offset};
    }

    [[nodiscard]] constexpr linear_bound<Model::inputs> margin_bound(const state& at, std::size_t winner,
                                                                     std::size_t loser) const {
        return lower_bound(at, margin_of<Model::outputs>(winner, loser));
    }

    [[nodiscard]] constexpr bool is_point(std::size_t input, interval range) const {
        if (base::categories(input) > 0) return range.low == range.high;
        return code(input, range.low) == code(input, range.high);
    }

    /// Bisects for the last input of the middle code.
    [[nodiscard]] constexpr split_point split(std::size_t input, interval range) const {
        if (is_point(input, range)) return {range.high, range.low};
        const int middle = (code(input, range.low) + code(input, range.high)) >> 1;
        if constexpr (quantized_model<Model>) {
            const input_coding<scalar>& coded = coding_of(input);
            range = overlap(range, {static_cast<double>(coded.low), static_cast<double>(coded.high)});
        }
        for (;;) {
            const split_point where = halve<scalar>(range);
            if (where.below != where.above) return where;
            (code(input, where.below) <= middle ? range.low : range.high) = where.below;
        }
    }

private:
    [[nodiscard]] constexpr int code(std::size_t input, double x) const {
        return coding_of(input).encode(static_cast<scalar>(x));
    }

    /// Each category before an input moves it one place on, but for the first of each input.
    [[nodiscard]] constexpr const auto& coding_of(std::size_t input) const {
        std::size_t place = input;
        if constexpr (takes_categories<Model>)
            for (std::size_t i = 0; i < input; ++i) place += larger<std::size_t>(base::categories(i), 1) - 1;
        if constexpr (only_reorders<Model>)
            for (place = 0; first_of_front<Model>::source(place, 0) != input;) ++place;
        return this->model->input_codings[place];
    }
};

} // namespace foregone::proving
