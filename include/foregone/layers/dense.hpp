#pragma once

#include <foregone/kernels/dense.hpp>
#include <foregone/layers/random_weights.hpp>
#include <foregone/layers/weights.hpp>
#include <foregone/math/matrix.hpp>
#include <foregone/math/random.hpp>
#include <foregone/model/activation.hpp>
#include <foregone/model/activations.hpp>
#include <foregone/model/forms.hpp>
#include <foregone/model/mistakes.hpp>

#include <concepts>
#include <cstddef>
#include <type_traits>

namespace foregone {

/// z = x·W + b
template <std::floating_point T, std::size_t Inputs, std::size_t Units, activation Activation>
struct dense_layer {
    using self = dense_layer;
    using scalar = T;
    using activation = Activation;
    template <class Other>
    using with_activation = dense_layer<T, Inputs, Units, Other>;
    static constexpr char name[] = "dense";
    static constexpr bool takes_lanes = true;
    static constexpr std::size_t inputs = Inputs;
    static constexpr std::size_t outputs = Units;
    static constexpr std::size_t multiply_accumulates = Inputs * Units;

    /// A row of weights for each input, then the bias. Neighbouring units lie side by side, so that kernels
    /// can work on many at once without changing the order of any one unit's sum.
    matrix<T, Inputs + 1, Units> parameters{};

    dense_layer() = default;

    template <std::size_t GivenInputs, std::size_t GivenUnits>
    constexpr dense_layer(const written_weights<GivenInputs, GivenUnits>& given) {
        using mistake = weights_do_not_fit<layer_has<Inputs, Units>, weights_have<GivenInputs, GivenUnits>>;
        if constexpr (GivenInputs == Inputs && GivenUnits == Units)
            for (std::size_t i = 0; i <= Inputs; ++i) parameters.rows[i] = cast<T>(given.parameters.rows[i]);
        else
            refuse(error<mistake>);
    }

    /// W with a row for each input, as Keras and scikit-learn store it.
    [[nodiscard]] constexpr matrix<T, Inputs, Units> inputs_by_units() const {
        matrix<T, Inputs, Units> weights;
        for (std::size_t i = 0; i < Inputs; ++i) weights.rows[i] = parameters.rows[i];
        return weights;
    }

    /// W with a row for each unit, as PyTorch stores it.
    [[nodiscard]] constexpr matrix<T, Units, Inputs> units_by_inputs() const {
        return transpose(inputs_by_units());
    }

    [[nodiscard]] constexpr vector<T, Units> bias() const { return parameters.rows[Inputs]; }

    constexpr void initialise(random_source& random) {
        for (std::size_t i = 0; i <= Inputs; ++i) initialise_row(random, i);
    }

    constexpr void initialise_row(random_source& random, std::size_t row) {
        detail::draw_row<Activation, Inputs, Units>(parameters.rows[row], random, row);
    }

    FOREGONE_INLINE_FOR_SIZE constexpr void forward(const auto& x, auto& z, std::size_t rows) const {
        kernels::affine<Inputs, Units>(x, parameters.rows, z, rows);
    }

    constexpr void forward_part(const auto& x, auto& z, std::size_t first, std::size_t last) const
        requires(Units > 1)
    {
        kernels::affine_units<Inputs>(x, parameters.rows, z, first, last);
    }

    constexpr void add_gradient(const auto& x, const auto& dz, matrix<T, Inputs + 1, Units>& gradient,
                                std::size_t rows) const {
        kernels::add_weight_gradient<Inputs, Units>(x, dz, gradient.rows, rows);
    }

    constexpr void backward(const auto& /*x*/, const auto& dz, auto& dx, std::size_t rows) const {
        kernels::input_gradient<Inputs, Units>(dz, parameters.rows, dx, rows);
    }

    using form = forms::weighted_sums;
    static constexpr std::size_t terms = Inputs, filters = Units;
    [[nodiscard]] constexpr T weight(std::size_t input, std::size_t unit) const {
        return parameters.rows[input].cells[unit];
    }
    [[nodiscard]] constexpr T bias(std::size_t unit) const { return weight(Inputs, unit); }

    friend constexpr bool operator==(const dense_layer&, const dense_layer&) = default;
};

/// `Units` units, each connected to every output of the layer before.
template <std::size_t Units, class Activation = linear>
struct dense {
    template <class Shape>
    using mistake = first_mistake_of<unless<(Units > 0), layer_has_no_units<dense>>,
                                     unless<activation<Activation>, not_an_activation<Activation>>>;
    using mended =
        dense<Units == 0 ? 1 : Units, std::conditional_t<activation<Activation>, Activation, linear>>;

    template <class T, std::size_t Inputs>
    using layer = dense_layer<T, Inputs, Units, Activation>;
};

} // namespace foregone
