#pragma once

/// How int8 layers take a step: model/stepping.hpp.

#include <foregone/kernels/int8/dense.hpp>
#include <foregone/model/stepping.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone {

template <>
struct step_arithmetic<std::int8_t> {
    template <step_role Role, class Code, std::size_t Frame, class Layer>
    static constexpr void run(const Layer& layer, [[maybe_unused]] auto& state, signal<Code, Frame> output,
                              auto... inputs) {
        const std::int8_t* const given[] = {inputs.cells...};
        [[maybe_unused]] const std::int8_t* const x = given[0];
        [[maybe_unused]] const auto finish = [&](std::size_t, [[maybe_unused]] std::size_t filter,
                                                 [[maybe_unused]] auto sum) {
            if constexpr (requires { layer.level(filter, sum); })
                output.cells[filter] = layer.activation(layer.level(filter, sum));
        };
        if constexpr (Role == step_role::whole) {
            layer.forward_out_of_line(inputs.cells..., output.cells);
        } else if constexpr (Role == step_role::positionwise) {
            layer.forward_part({inputs.cells...}, output.cells, std::size_t{0}, Frame);
        } else if constexpr (Role == step_role::remembers) {
            layer.step(state, x, output.cells);
        } else if constexpr (requires { layer.weights.dense; }) {
            kernels::int8::multiply(layer.weights.dense, x, finish);
        } else {
            for (std::size_t f = 0; f < Frame; ++f) {
                std::int32_t sum = 0;
                for (std::size_t k = 0; k < Layer::terms; ++k)
                    sum += layer.weight(k, f) * x[cell_read<Role, Layer>(f, k)];
                finish(f, f, sum);
            }
        }
    }

    /// What a convolution's padding reads.
    static constexpr std::int8_t pad(const auto& layer, std::size_t channel) {
        return layer.weights.pad_codes[channel];
    }

private:
    /// In the newest frame, or in the patch of a convolution with groups.
    template <step_role Role, class Layer>
    static constexpr std::size_t cell_read(std::size_t filter, [[maybe_unused]] std::size_t term) {
        if constexpr (Role == step_role::newest) {
            return filter;
        } else {
            using geometry = typename Layer::float_layer::geometry;
            return term / geometry::group_channels * geometry::window::channels +
                   geometry::first_channel(filter) + term % geometry::group_channels;
        }
    }
};

} // namespace foregone
