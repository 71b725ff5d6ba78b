#pragma once

/// Backpropagation against finite differences, in `double`.

#include <foregone/conformance/samples.hpp>
#include <foregone/conformance/status.hpp>
#include <foregone/math/floating.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/support/packs.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/train/gradient.hpp>

#include <concepts>
#include <cstddef>
#include <utility>

namespace foregone {

FOREGONE_MISTAKE(only_for_float,
                 "gradients are checked in double; make value and slope templates on their type");

namespace detail {

/// z = x + parameters. Put in front of a layer, its gradient is what that layer's `backward` gave.
template <class T, std::size_t Width>
struct offsets_layer {
    using scalar = T;
    using activation = linear;
    static constexpr bool keeps_shape = true;
    static constexpr std::size_t inputs = Width, outputs = Width, multiply_accumulates = 0;

    matrix<T, 1, Width> parameters{};

    static constexpr void initialise(random_source& /*random*/) {}

    constexpr void forward(const auto& x, auto& z, std::size_t rows) const {
        for (std::size_t r = 0; r < rows; ++r)
            for (std::size_t u = 0; u < Width; ++u) z[r][u] = x[r][u] + parameters(0, u);
    }

    static constexpr void add_gradient(const auto& /*x*/, const auto& dz, auto& gradient, std::size_t rows) {
        for (std::size_t r = 0; r < rows; ++r)
            for (std::size_t u = 0; u < Width; ++u) gradient(0, u) += dz[r][u];
    }
};

struct offsets {
    template <class T, std::size_t Width>
    using layer = offsets_layer<T, Width>;
};

/// Its rounding would look like a wrong gradient.
template <class Activation>
concept rounds_to_float = requires(double z) {
    { Activation::value(z) } -> std::same_as<float>;
};

template <class Input, class... Nodes>
constexpr auto precision_mistake(graph<Input, Nodes...> /*layers*/) {
    return error<first_mistake_of<unless<!rounds_to_float<typename Nodes::layer::activation>,
                                         only_for_float<typename Nodes::layer::activation>>...>>;
}

/// Where the loss has a kink, any slope between those to the left and to the right is right.
template <float_network Network>
constexpr conformance_status check_gradients() {
    constexpr std::size_t rows = 3;
    constexpr double step = 0x1p-22, tolerance = 0x1p-16;
    refuse(precision_mistake(typename Network::graph{}));
    auto model = sample_model<Network>();
    const auto x = sample_rows<double, rows, Network::inputs>(seed{4});
    const auto y = sample_rows<double, rows, Network::outputs>(seed{5});
    const auto found = backpropagate(model, x, y, sum_of_squares{});

    const auto loss_with = [&](double& parameter, double change) {
        const double before = std::exchange(parameter, parameter + change);
        const auto outputs = model(x);
        parameter = before;
        double loss = 0;
        for (std::size_t r = 0; r < rows; ++r)
            for (std::size_t u = 0; u < Network::outputs; ++u)
                loss += sum_of_squares::term(outputs(r, u), y(r, u)).value;
        return loss;
    };

    conformance_status status;
    const auto check = [&]<class Layer>(Layer& layer, const Layer& gradient, conformance_problem problem) {
        if constexpr (trainable_layer<Layer>)
            for (std::size_t r = 0; r < layer.parameters.row_count; ++r)
                for (std::size_t c = 0; c < layer.parameters.column_count; ++c) {
                    const double left = (found.loss - loss_with(layer.parameters(r, c), -step)) / step;
                    const double right = (loss_with(layer.parameters(r, c), step) - found.loss) / step;
                    const double slope = gradient.parameters(r, c),
                                 slack = tolerance * (1 + math::magnitude(slope));
                    const bool agrees =
                        slope >= smaller(left, right) - slack && slope <= larger(left, right) + slack;
                    if (!agrees) status = {problem, slope, (left + right) / 2};
                }
    };
    // A wrong `backward` spoils the gradients of all the layers before it, so the last fault is the one to
    // report.
    for_each_index<Network::depth>([&](auto index) {
        check(model.template layer<index>(), found.gradient.template layer<index>(),
              index == 0 ? conformance_problem::input_gradient : conformance_problem::parameter_gradient);
    });
    return status;
}

} // namespace detail

} // namespace foregone
