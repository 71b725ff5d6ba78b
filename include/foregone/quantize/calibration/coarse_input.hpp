#pragma once

/// Simulated quantisation: what the float model gives if the inputs of one coding get a certain range.
///
/// 1. Those inputs are clipped to the range, and rounded to its codes.
/// 2. A coarse input also coarsens each layer that sums its codes. There its slope times its step becomes the
///    step of a unit's z, and 127 times that of the unit's weights. Those rounding errors are drawn, and
///    added to z by an observer of the forward pass.

#include <foregone/kernels/unfused.hpp>
#include <foregone/math/random.hpp>
#include <foregone/math/vector.hpp>
#include <foregone/model/inference.hpp>
#include <foregone/model/network.hpp>
#include <foregone/quantize/calibration/statistics.hpp>
#include <foregone/quantize/int8/coding.hpp>
#include <foregone/quantize/planning/plan.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace foregone::detail {

template <float_network Model>
class coarse_input {
    using scalar = typename Model::scalar;
    using inputs = vector<scalar, Model::inputs>;
    using outputs = vector<scalar, Model::outputs>;

    static constexpr std::size_t period = input_period<Model>;
    static constexpr auto readers = int8_plan_of<typename Model::graph>.sums_input_codes;
    static constexpr std::size_t reading_units = [] {
        std::size_t count = 0;
        for (std::size_t layer = 0; layer < Model::depth; ++layer)
            count += readers.has[layer] ? Model::graph::wires.size(layer + 1) : 0;
        return count;
    }();

public:
    /// Takes the slopes between the ends of the coding's `whole` range, with the other inputs as in `x`.
    constexpr void choose(const Model& model, std::size_t coding, value_range whole, inputs x) {
        coding_ = coding;
        for (std::size_t i = coding; i < Model::inputs; i += period)
            x.cells[i] = static_cast<scalar>(whole.low);
        run(
            model, x, [](scalar z, double& slope, double) { slope = static_cast<double>(z); },
            readers.size());
        for (std::size_t i = coding; i < Model::inputs; i += period)
            x.cells[i] = static_cast<scalar>(whole.high);
        run(
            model, x,
            [&](scalar z, double& slope, double) {
                slope = (static_cast<double>(z) - slope) / whole.width();
            },
            readers.size());
    }

    /// The same seed draws the same errors for each range.
    constexpr outputs operator()(const Model& model, inputs x, value_range range, seed start) {
        const double step = range.width() / code_span<std::int8_t>;
        for (std::size_t i = coding_; i < Model::inputs; i += period) {
            const double inside = clamped(static_cast<double>(x.cells[i]), range.low, range.high);
            const std::int32_t code = step > 0 ? nearest((inside - range.low) / step) : 0;
            x.cells[i] = static_cast<scalar>(range.low + FOREGONE_UNFUSED(step * code));
        }
        random_source random{start};
        return run(model, x, [&](scalar& z, double slope, double noise) {
            z += static_cast<scalar>(slope * step * random.uniform(-noise, noise));
        });
    }

private:
    /// In steps of z, its own rounding has a variance of 1/12, and each weight's, times an evenly spread
    /// code, one of 1/36. An even spread over ±n has n²/3.
    template <class Layer>
    static constexpr double noise_of = math::sqrt(1 + static_cast<double>(filters_of<Layer>::terms) / 3) / 2;

    /// Calls `visit(z, slope, noise)` for each unit of the readers. It may stop after so many of them.
    constexpr outputs run(const Model& model, const inputs& x, const auto& visit,
                          std::size_t stop_after = SIZE_MAX) {
        std::size_t unit = 0;
        const auto observe = [&]<std::size_t Index, class When>(layer_index<Index>, When, const auto& rows,
                                                                std::size_t) {
            using layer = typename Model::template layer_type<Index>;
            if constexpr (readers.has[Index] && std::is_same_v<When, before_activation>) {
                for (std::size_t u = 0; u < layer::outputs; ++u)
                    visit(rows[0].cells[u], slopes_[unit++], noise_of<layer>);
                --stop_after;
            }
            return stop_after > 0;
        };
        outputs y{};
        forward_pass<1, 0, Model::depth>(model, +x.cells, +y.cells, 1, observe);
        return y;
    }

    std::size_t coding_ = 0;
    double slopes_[reading_units > 0 ? reading_units : 1]{}; ///< ∂z/∂input
};

} // namespace foregone::detail
