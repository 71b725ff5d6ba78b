#pragma once

/// What becomes of a sum. Every kernel ends by calling `finish(output, filter, sum)`, and any function will
/// do for that. An `output_stage` is one that can also be taken apart, so that a kernel may load the
/// constants of a filter once for many outputs, and those of neighbouring filters as lanes.

#include <foregone/kernels/int8/arithmetic.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace foregone::kernels::int8 {

/// What the sums of these filters start from.
template <sum_or_lanes Sums>
[[gnu::always_inline]] inline Sums start_of(const auto& finish, [[maybe_unused]] auto filter) {
    if constexpr (requires { finish.layer; })
        return finish.layer.template start<Sums>(filter);
    else
        return Sums{};
}

/// `finish` for these filters alone: a function of the first output, and of sums that began at `start_of`.
/// Keep it in a variable that is not `const`, or g++ 12 leaves it in memory.
template <sum_or_lanes Sums>
[[gnu::always_inline]] inline auto for_filters(const auto& finish, auto filter) {
    if constexpr (requires { finish.layer; }) {
        return [codes_of = finish.layer.template rescaling_of<Sums>(filter), write = finish.write](
                   auto output, Sums sums) FOREGONE_INT8_INLINE { write(output, codes_of(sums)); };
    } else {
        return [&finish, filter](std::size_t output, Sums sums) FOREGONE_INT8_INLINE {
            if constexpr (many_sums<Sums>)
                for (std::size_t k = 0; k < count_of<Sums>; ++k) finish(output + k, filter + k, sums[k]);
            else
                finish(output, filter, sums);
        };
    }
}

/// Filters and outputs are counted from 0. A stage may also take pointers for them, which a kernel that is
/// short of registers can move on without keeping where they began.
[[gnu::always_inline]] inline auto first_filter(const auto& finish) {
    if constexpr (requires { finish.layer.begin(); })
        return finish.layer.begin();
    else
        return std::size_t{0};
}

[[gnu::always_inline]] inline auto place_of(const auto& finish, std::size_t output) {
    if constexpr (requires { finish.layer.begin(), finish.write.y; })
        return finish.write.y + output;
    else
        return output;
}

/// `finish`, for one sum or for lanes of them.
template <sum_or_lanes Sums>
[[gnu::always_inline]] inline void finish_sums(const auto& finish, std::size_t output, std::size_t filter,
                                               Sums sums) {
    for_filters<Sums>(finish, filter)(output, wrapping_sum(start_of<Sums>(finish, filter), sums));
}

/// The `Layer` has `start` and `rescaling_of`. It may have `code_of(filter, sum)` too, for one sum at a time.
template <class Layer, class Write>
struct output_stage {
    const Layer& layer;
    Write write;

    FOREGONE_INLINE FOREGONE_INLINE_FOR_SIZE constexpr void operator()(std::size_t output, std::size_t filter,
                                                                       std::int32_t sum) const {
        if constexpr (requires { layer.code_of(filter, sum); })
            write(output, layer.code_of(filter, sum));
        else
            finish_sums(*this, output, filter, sum);
    }
};

/// A `Layer` whose sums start with some of their terms already added.
template <class Layer, std::size_t Filters>
class restarted {
    const Layer& layer_;
    std::int32_t starts_[Filters];

public:
    [[gnu::always_inline]] explicit restarted(const Layer& layer) : layer_(layer) {}

    /// Once for each filter.
    [[gnu::always_inline]] void add(std::size_t filter, std::int32_t sum) {
        starts_[filter] = wrapping_sum(layer_.template start<std::int32_t>(filter), sum);
    }

    template <class Sums>
    [[nodiscard, gnu::always_inline]] Sums start(std::size_t filter) const {
        return load<Sums>(starts_ + filter);
    }
    template <class Sums>
    [[nodiscard, gnu::always_inline]] auto rescaling_of(std::size_t filter) const {
        return layer_.template rescaling_of<Sums>(filter);
    }
};

/// The usual `Write`.
template <class Code>
struct write_to {
    Code* y;

    template <sum_or_lanes Sums>
    [[gnu::always_inline]] constexpr void operator()(std::size_t output, Sums codes) const {
        if constexpr (many_sums<Sums>)
            store(y + output, codes);
        else
            y[output] = static_cast<Code>(codes);
    }
    [[gnu::always_inline]] void operator()(Code* place, std::int32_t code) const { store(place, code); }
};

/// A `Write` that takes the codes of whole positions, as `rows(output, codes, count)`, for one more step that
/// is quicker in a loop of its own.
template <class Rows>
struct write_rows {
    const Rows& rows;
};

/// Whether the constant evaluator can use it too.
template <class Finish>
concept evaluable = !requires(Finish finish) { finish.write.rows; };

/// A kernel does `count` outputs, and at most `Most`, by `run(stage, output)`.
template <std::size_t Most>
[[gnu::always_inline]] inline void in_rows(const auto& finish, std::size_t output,
                                           [[maybe_unused]] std::size_t count, const auto& run) {
    if constexpr (!evaluable<decltype(finish)>) {
        std::int8_t codes[Most];
        run(output_stage<std::remove_cvref_t<decltype(finish.layer)>, write_to<std::int8_t>>{finish.layer,
                                                                                             {codes}},
            0);
        finish.write.rows(output, +codes, count);
    } else {
        run(finish, output);
    }
}

} // namespace foregone::kernels::int8
