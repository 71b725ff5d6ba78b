#pragma once

/// Run time against the constant evaluator, which never fuses a product into a sum. So this can fail only in
/// a build that does: one with optimisation, for a target with fused multiply-add.

#include <foregone/conformance/samples.hpp>
#include <foregone/conformance/status.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/model/predict.hpp>
#include <foregone/train/gradient.hpp>

#include <cstddef>

namespace foregone::detail {

template <float_network Network>
struct evaluated {
    static constexpr std::size_t rows = 9; ///< eight fill an AVX register, and one is left over
    static constexpr Network model = sample_model<Network>();
    static constexpr auto x = sample_rows<float, rows, Network::inputs>(seed{6});
    static constexpr auto y = model(x);
    static constexpr auto targets = sample_rows<float, rows, Network::outputs>(seed{7});

    template <class = void>
    static constexpr auto slopes = backpropagate(model, x, targets, sum_of_squares{});
};

/// If the network can go a step at a time, its last step gives the last of its outputs.
template <class Network>
bool steps_agree([[maybe_unused]] const Network& model, [[maybe_unused]] const auto& x,
                 [[maybe_unused]] const auto& y) {
    bool agree = true;
    if constexpr (step_plan_of<typename Network::graph>.end() == Network::depth) {
        typename Network::state memory;
        vector<float, Network::graph::input_shape::channels> frame;
        for (std::size_t i = 0; i < Network::inputs;) {
            for (float& cell : frame) cell = x[i++];
            const auto last = model.step(memory, frame);
            for (std::size_t u = 0; u < last.size() && i == Network::inputs; ++u)
                agree &= last[u] == y[y.size() - last.size() + u];
        }
    }
    return agree;
}

/// `Trainable` is the same network behind `offsets`, or `void` if it has no backward pass.
template <float_network Network, class Trainable>
conformance_status check_same_bits() {
    using expected = evaluated<Network>;
    // The optimiser would otherwise work it all out while compiling.
    const auto unknown = [](auto x) {
        for (auto& row : x.rows)
            for (float& cell : row) cell = kernels::opaque(cell);
        return x;
    };
    const auto x = unknown(expected::x);
    if (expected::model(x) != expected::y) return {conformance_problem::other_bits};
    for (std::size_t r = 0; r < expected::rows; ++r) {
        if (expected::model(x[r]) != expected::y[r]) return {conformance_problem::other_bits};
        if (!steps_agree(expected::model, x[r], expected::y[r])) return {conformance_problem::other_step};
        if (run_whole(inference_of(expected::model, x[r]), 1).y != expected::y[r])
            return {conformance_problem::other_part};
    }
    if constexpr (float_network<Trainable>) {
        using learner = evaluated<Trainable>;
        const auto found =
            backpropagate(learner::model, unknown(learner::x), learner::targets, sum_of_squares{});
        if (found.gradient != learner::template slopes<>.gradient) return {conformance_problem::other_bits};
    }
    return {};
}

} // namespace foregone::detail
