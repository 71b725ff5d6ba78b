#pragma once

/// From the type of a network to the type of its chain of stages.

#include <foregone/model.hpp>
#include <foregone/prove/propagate/relaxed_graph.hpp>
#include <foregone/prove/relax/activation.hpp>
#include <foregone/prove/relax/dense_sums.hpp>
#include <foregone/prove/relax/scaling.hpp>
#include <foregone/prove/relax/softmax.hpp>
#include <foregone/prove/rules.hpp>
#include <foregone/support/refusal.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

template <class Part>
struct no_rule_for {
    static_assert(never<Part>,
                  "foregone: the prover does not know this; specialise layer_rule for a layer or "
                  "activation_rule for an element-wise activation (docs/proofs.md)");
};

namespace proving {

template <class Layer>
inline constexpr bool is_scaling = false;
template <class T, std::size_t Width, scaling_order Order, class Activation>
inline constexpr bool is_scaling<scaling_layer<T, Width, Order, Activation>> = true;

/// Puts the stages of layers `Index` and up on `Chain`. The first part without a rule gives its error
/// instead.
template <float_network Model, class Chain = source<Model::inputs>, std::size_t Index = 0>
constexpr auto lower() {
    if constexpr (Index == Model::depth) {
        return std::type_identity<Chain>{};
    } else {
        using current = typename Model::template layer_type<Index>;
        using scalar = typename current::scalar;
        using applied = typename current::activation;
        using stage = std::conditional_t<is_scaling<current>, scaling_stage<current>, affine_stage<current>>;
        using sums = link<Chain, stage, Index>;
        using logs = link<sums, log_softmax_stage<scalar, current::outputs>, Index>;

        if constexpr (sizeof(scalar) > sizeof(double))
            return error<no_rule_for<scalar>>;
        else if constexpr (!is_scaling<current> && !requires { sizeof(layer_rule<current>); })
            return error<no_rule_for<current>>;
        else if constexpr (std::is_same_v<applied, linear>)
            return lower<Model, sums, Index + 1>();
        else if constexpr (std::is_same_v<applied, log_softmax>)
            return lower<Model, logs, Index + 1>();
        else if constexpr (std::is_same_v<applied, softmax>)
            return lower<Model, link<logs, exponential_stage<scalar, current::outputs>, Index>, Index + 1>();
        else if constexpr (requires { sizeof(activation_rule<applied, scalar>); })
            return lower<Model, link<sums, activation_stage<scalar, current::outputs, applied>, Index>,
                         Index + 1>();
        else
            return error<no_rule_for<applied>>;
    }
}

} // namespace proving
} // namespace foregone
