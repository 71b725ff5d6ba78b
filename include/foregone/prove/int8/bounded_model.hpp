#pragma once

#include <foregone/prove/int8/codings.hpp>
#include <foregone/prove/int8/layers.hpp>
#include <foregone/prove/int8/table.hpp>
#include <foregone/prove/propagate/bounded_model.hpp>
#include <foregone/prove/relax/softmax.hpp>
#include <foregone/prove/search/formula.hpp>
#include <foregone/quantize/int8/model.hpp>
#include <foregone/quantize/integer_only.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace foregone::proving {

/// The steps before and after the core, for the two kinds of int8 model.
template <class T, class Code, std::size_t Inputs, std::size_t Outputs>
struct float_ends {
    using scalar = T;
    using first = encoding_steps<T, Inputs>;
    using last = decoding_steps<T, Code, Outputs>;
};

template <class Code, std::size_t Inputs, std::size_t Outputs>
struct integer_ends {
    using scalar = std::int32_t;
    using first = reading_steps<Inputs>;
    using last = scaling_steps<Code, Outputs>;
};

template <class T, class Network>
float_ends<T, typename Network::code, Network::inputs, Network::outputs>
ends_for(const int8_model<T, Network>&);

template <class Network>
integer_ends<typename Network::code, Network::inputs, Network::outputs>
ends_for(const integer_model<Network>&);

template <class Model>
using ends_of = decltype(proving::ends_for(std::declval<const Model&>()));

template <class Model>
concept has_int8_core = requires { typename ends_of<Model>; };

/// An int8 model as a row of layers: its input codings, its integer layers, and its output codings.
template <class Model>
struct int8_parts {
    const Model& model;

    template <std::size_t Index>
    [[nodiscard]] constexpr const auto& layer() const {
        if constexpr (Index == 0)
            return model.input_codings;
        else if constexpr (Index > decltype(Model::core)::depth)
            return model.output_codings;
        else
            return model.core.template layer<Index - 1>();
    }
};

template <class Model, class Chain, std::size_t Index = 1>
constexpr auto lower_int8() {
    if constexpr (Index > decltype(Model::core)::depth) {
        return std::type_identity<link<Chain, ramp_stage<typename ends_of<Model>::last>, Index>>{};
    } else {
        using current = typename decltype(Model::core)::template layer_type<Index - 1>;
        using applied = decltype(current::activation);
        using levels =
            link<link<Chain, integer_sum_stage<current>, Index>, ramp_stage<level_steps<current>>, Index>;
        using logs = link<levels, log_softmax_stage<double, current::outputs>, Index>;
        using shares = link<logs, exponential_stage<double, current::outputs>, Index>;
        using coded = ramp_stage<probability_steps<current>>;

        if constexpr (std::is_same_v<applied, int8_identity<typename current::code>>)
            return lower_int8<Model, levels, Index + 1>();
        else if constexpr (std::is_same_v<applied, int8_table>)
            return lower_int8<Model, link<levels, table_stage<current>, Index>, Index + 1>();
        else if constexpr (std::is_same_v<applied, int8_softmax<typename current::code>>)
            return lower_int8<Model, link<shares, coded, Index>, Index + 1>();
        else if constexpr (std::is_same_v<applied, int8_log_softmax<typename current::code>>)
            return lower_int8<Model, link<logs, coded, Index>, Index + 1>();
        else
            return error<no_rule_for<applied>>;
    }
}

template <class Model>
constexpr auto lower_quantized() {
    using encoding = ramp_stage<typename ends_of<Model>::first>;
    return lower_int8<Model, link<source<Model::inputs>, encoding, 0>>();
}

template <class Model>
using int8_chain = typename decltype(lower_quantized<Model>())::type;

/// Inputs with the same codes are one point to an int8 model, so boxes are split where the code changes. A
/// search with enough budget therefore always ends in an answer.
template <has_int8_core Model>
struct enclosure<Model> : chain_enclosure<Model, int8_chain<Model>, typename ends_of<Model>::scalar> {
    using base = chain_enclosure<Model, int8_chain<Model>, typename ends_of<Model>::scalar>;
    using scalar = typename base::scalar;
    using state = typename base::state;

    constexpr explicit enclosure(const Model& source) : base(source, int8_parts<Model>{source}) {}

    /// At a point, running the model is cheaper than bounding it, and exact.
    constexpr bool settle(state& at, steps& budget) const {
        if (at.site.overflow || !proving::is_point(*this, at.site.region)) return base::settle(at, budget);
        const auto y = cast<double>(this->run(centre_of<scalar>(at.site.region)));
        for (std::size_t u = 0; u < Model::outputs; ++u) at.links.ranges[u] = {y.cells[u], y.cells[u]};
        return true;
    }

    [[nodiscard]] constexpr plane<Model::inputs> below(const state& at,
                                                       const row<Model::outputs>& weights) const {
        if (!proving::is_point(*this, at.site.region)) return base::below(at, weights);
        return {{}, band::level(atom<Model::outputs>{weights}.over(at.ranges())).sides[0].offset};
    }

    [[nodiscard]] constexpr plane<Model::inputs> lead(const state& at, std::size_t winner,
                                                      std::size_t loser) const {
        return below(at, contest<Model::outputs>(winner, loser));
    }

    [[nodiscard]] constexpr bool is_point(std::size_t input, interval range) const {
        return code(input, range.low) == code(input, range.high);
    }

    [[nodiscard]] constexpr cut split(std::size_t input, interval range) const {
        if (is_point(input, range)) return {range.high, range.low};
        const int middle = (code(input, range.low) + code(input, range.high)) >> 1;
        if constexpr (quantized_model<Model>) {
            const input_coding<scalar>& coded = this->model->input_codings[input];
            range = overlap(range, {static_cast<double>(coded.low), static_cast<double>(coded.high)});
        }
        for (;;) {
            const cut where = halve<scalar>(range);
            if (where.below != where.above) return where;
            (code(input, where.below) <= middle ? range.low : range.high) = where.below;
        }
    }

private:
    [[nodiscard]] constexpr int code(std::size_t input, double x) const {
        return this->model->input_codings[input].encode(static_cast<scalar>(x));
    }
};

} // namespace foregone::proving
