#pragma once

/// The part of the `builder` that slides a window over an image: convolutions, pools and padding.

#include <foregone/graph/window.hpp>
#include <foregone/io/import/plan.hpp>
#include <foregone/io/import/views.hpp>
#include <foregone/math/ordering.hpp>

#include <cstddef>
#include <initializer_list>

namespace foregone::importer {

struct constant {
    tensor numbers;
    quantisation quantised{};
    derivation derived{};
};

class window_builder : public view_builder {
public:
    using view_builder::view_builder;

    /// Of a (height, width, channels), with `weights` of the shape (height, width, a group's channels,
    /// filters).
    constexpr view convolve(view x, const constant& weights, window_axis down, window_axis across) {
        const integers sizes = weights.numbers.shape();
        if (!agree(sizes.count == 4 && x.shape.count == 3 && volume(sizes) > 0 &&
                   x.shape.last() % sizes.at[2] == 0))
            return x;
        const int groups = x.shape.last() / sizes.at[2];
        if (!agree(sizes.last() % groups == 0) ||
            !fits(volume(sizes, 0, 3) <= width_limit && sizes.last() <= width_limit))
            return x;
        down.size = static_cast<std::size_t>(sizes.at[0]);
        across.size = static_cast<std::size_t>(sizes.at[1]);
        x = in_order(x);
        if (const operation* zeros = padding_behind(x)) {
            down.before += zeros->down.before, down.after += zeros->down.after;
            across.before += zeros->across.before, across.after += zeros->across.after;
            x = {zeros->from[0], with_rank(zeros->shapes[0], 3), {}, {}};
        }
        return slide(x,
                     {.kind = operation::convolve,
                      .operand = weights.numbers,
                      .down = down,
                      .across = across,
                      .groups = groups,
                      .quantised = weights.quantised},
                     sizes.last());
    }

    /// Of a (height, width, channels).
    constexpr view pool(view x, operation::kinds kind, window_axis down, window_axis across,
                        bool count_padding = false) {
        const auto holds_signal = [](window_axis along) {
            return detail::larger(along.before, along.after) < along.size;
        };
        require(down.dilation == 1 && across.dilation == 1, plan_problem::unsupported_operands);
        if (!agree(x.shape.count == 3 && (count_padding || (holds_signal(down) && holds_signal(across)))))
            return x;
        return slide(in_order(x),
                     {.kind = kind, .factor = count_padding ? 1.0 : 0.0, .down = down, .across = across},
                     x.shape.last());
    }

    /// Zeros at both ends of an axis. Two calls for the height and the width of an image make one
    /// operation, and a convolution takes that over.
    constexpr view pad(view x, int axis, int before, int after) {
        if (!has_axis(x, axis) || !agree(before >= 0 && after >= 0) ||
            !fits(before <= signal_limit && after <= signal_limit) || before + after == 0)
            return x;
        x = with_strides(x);
        const integers order = memory_order(x.cells);
        const int place = inverse(order).at[axis];
        const affine_coding coding = x.coding;
        x = in_order(transpose(x, order));
        integers shape = x.shape;
        shape.at[place] += before + after;
        // The axis is the height of an image if that leaves it a width and channels, and otherwise the
        // width.
        const bool is_height = volume(shape, 0, place) == 1 && place + 3 == shape.count;
        window_axis down{}, across{};
        (is_height ? down : across) = {1, 1, 1, static_cast<std::size_t>(before),
                                       static_cast<std::size_t>(after)};
        const int first = is_height ? place + 1 : place;
        x.shape = {3, {volume(x.shape, 0, first), x.shape.at[first], volume(x.shape, first + 1)}};
        if (const operation* zeros = padding_behind(x);
            zeros && !is_height && zeros->across == window_axis{}) {
            down = zeros->down;
            x = {zeros->from[0], zeros->shapes[0], {}, {}};
        }
        x = reshape(slide(x, {.kind = operation::average_pool, .factor = 1, .down = down, .across = across},
                          x.shape.last()),
                    shape);
        x.coding = coding;
        return transpose(x, inverse(order));
    }

protected:
    /// An image that is one row high is a sequence.
    constexpr view slide(const view& x, operation next, int channels) {
        const auto height = static_cast<std::size_t>(x.shape.at[0]),
                   width = static_cast<std::size_t>(x.shape.at[1]);
        for (const window_axis& along : {next.down, next.across})
            fits((along.size | along.stride | along.dilation | along.before | along.after) <
                     2 * std::size_t{signal_limit} &&
                 along.size <= signal_limit / (along.dilation + 1));
        if (!agree(next.down.fits(height) && next.across.fits(width)) ||
            !fits(channels <= width_limit && next.down.size <= signal_limit / next.across.size))
            return x;
        next.down = next.down.trimmed(height);
        next.across = next.across.trimmed(width);
        const bool is_sequence = height == 1 && next.down.before + next.down.after == 0;
        if (is_sequence) next.down = {};
        next.from[0] = x.signal;
        next.shapes[0] = is_sequence ? integers{2, {x.shape.at[1], x.shape.at[2]}} : x.shape;
        return add_operation(next, {3,
                                    {static_cast<int>(next.down.outputs(height)),
                                     static_cast<int>(next.across.outputs(width)), channels}});
    }

private:
    /// The operation of `pad` that made an image.
    [[nodiscard]] constexpr const operation* padding_behind(const view& image) const {
        const operation* maker = image.signal > 0 ? &model.maker_of(image.signal) : nullptr;
        const bool only_pads =
            maker && maker->kind == operation::average_pool && maker->factor == 1 &&
            maker->down.span() * maker->down.stride * maker->across.span() * maker->across.stride == 1;
        return only_pads && with_rank(maker->output, 3) == image.shape ? maker : nullptr;
    }
};

} // namespace foregone::importer
