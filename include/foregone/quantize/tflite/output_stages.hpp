#pragma once

/// Shorter ways to the integers of fixed_point.hpp and cell_rules.hpp, for kernels, and for lanes too.

#include <foregone/kernels/int8/output_stage.hpp>
#include <foregone/quantize/tflite/cell_rules.hpp>
#include <foregone/quantize/tflite/fixed_point.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace foregone::tflite {

/// `rescale`, with a multiplier that is not negative.
template <kernels::int8::sum_or_lanes Sums>
[[gnu::always_inline]] inline Sums rescale_lanes(Sums x, Sums multiplier, Sums shift) {
    namespace int8 = kernels::int8;
    const Sums right = shift & shift >> 31;
    x = int8::high_product<false>((Sums)(int8::wrapping(x) << int8::wrapping(shift - right)), multiplier);
    return int8::shift_and_round<false>(x + ((x & right) >> 31), int8::shift_count(right), 0);
}

/// A `factor` of a known kind, as its instructions take it.
template <rescaling Kind, kernels::int8::sum_or_lanes Sums, bool Reused>
struct ready_factor {
    Sums multiplier, shift;

    [[gnu::always_inline]] static ready_factor of(Sums multiplier, Sums shift) {
        if constexpr (Kind == rescaling::any) return {multiplier, shift};
        return {kernels::int8::normalised(multiplier), kernels::int8::shift_count<Reused>(shift)};
    }

    /// The function from a sum with its bias to a code.
    [[nodiscard, gnu::always_inline]] auto into(const code_range& codes) const {
        return [times = multiplier, count = shift,
                zero = Kind == rescaling::rectified ? INT8_MIN : +codes.zero_point, low = +codes.low,
                high = +codes.high](Sums x) FOREGONE_INT8_INLINE -> Sums {
            namespace int8 = kernels::int8;
            if (Kind == rescaling::any)
                return int8::clamp(rescale_lanes(x, times, count), low - zero, high - zero) + zero;
            if constexpr (Kind == rescaling::rectified && !int8::has_long_product)
                if (x <= 0) return INT8_MIN;
            x = int8::high_product<true>(x, times);
            if (Kind == rescaling::shrinking) x += x >> 31; // so that negative halves round down
            return int8::saturate<8, 0>(int8::shift_and_round<true, Reused>(x, count, zero));
        };
    }
};

/// The layer of an `output_stage`, for `weighted_sums`. A kernel that works in tiles has no registers to
/// spare, and loads a filter's numbers again for each. So those are first made ready, side by side on the
/// stack.
template <rescaling Kind, class Operation, class Weights = typename Operation::weights_type>
class known_factors {
    static constexpr bool worth_copying = Weights::filters <= 128 && requires { requires Weights::by_tiles; };
    static constexpr bool copied = worth_copying && kernels::int8::sum_lanes == 1;

    struct copy {
        std::int32_t bias;
        ready_factor<Kind, std::int32_t, true> times;
    };

    const Operation& own_;
    copy* const copies_;
    const code_range codes_ = own_.codes; ///< a copy, which no store can be suspected of changing

    template <class Sums>
    [[nodiscard, gnu::always_inline]] ready_factor<Kind, Sums, copied> factor_of(std::size_t filter) const {
        Sums multiplier = kernels::int8::load<Sums>(own_.multipliers + filter),
             shift = kernels::int8::load<Sums>(own_.shifts + filter);
        kernels::int8::load_together(multiplier, shift);
        return ready_factor<Kind, Sums, copied>::of(multiplier, shift);
    }

    [[nodiscard, gnu::always_inline]] const copy& copy_of(std::size_t filter) const {
        return copies_[filter];
    }
    [[nodiscard, gnu::always_inline]] static const copy& copy_of(const copy* filter) { return *filter; }

public:
    using room = copy[copied ? Weights::filters : 1];

    /// A large dense layer takes an eighth fewer cycles from inputs of 16 bits.
    static constexpr bool widens_row = kernels::int8::has_tiles && Weights::outputs == Weights::filters &&
                                       Weights::filters >= 32 && Weights::terms >= 64 &&
                                       Weights::terms <= 1024;
    static constexpr std::size_t scratch_bytes =
        (worth_copying ? Weights::filters * sizeof(copy) : 0) + (widens_row ? 2 * Weights::terms + 8 : 0);

    [[gnu::always_inline]] known_factors(const Operation& own, room& copies) : own_(own), copies_(copies) {
        if constexpr (copied)
            for (std::size_t f = 0; f < Weights::filters; ++f)
                copies_[f] = {own.biases[f], factor_of<std::int32_t>(f)};
    }

    /// A filter is its number, or else a pointer from here on.
    [[nodiscard, gnu::always_inline]] const copy* begin() const
        requires copied
    {
        return copies_;
    }

    template <class Sums>
    [[nodiscard, gnu::always_inline]] Sums start(auto filter) const {
        if constexpr (copied)
            return copy_of(filter).bias;
        else
            return kernels::int8::load<Sums>(own_.biases + filter);
    }

    template <class Sums>
    [[nodiscard, gnu::always_inline]] auto rescaling_of(auto filter) const {
        if constexpr (copied)
            return copy_of(filter).times.into(codes_);
        else
            return factor_of<Sums>(filter).into(codes_);
    }
};

/// An `addition` to each of so many `Outputs`. Each side has only 256 codes. So without SIMD, a layer that is
/// large enough first makes a table of what they contribute.
template <rescaling Kind, std::size_t Outputs>
class prepared_addition {
    static constexpr bool worth_tables = Outputs >= 2048,
                          tabled = worth_tables && kernels::int8::sum_lanes == 1;

    template <class Sums>
    using total = ready_factor<Kind == rescaling::any ? Kind : rescaling::shrinking, Sums, true>;

    const addition rule_; ///< a copy, which no store can be suspected of changing
    std::int32_t tables_[tabled ? 2 : 1][tabled ? 256 : 1];

    template <class Sums>
    [[nodiscard, gnu::always_inline]] Sums contribution(int side, Sums code) const {
        const operand& own = side == 0 ? rule_.a : rule_.b;
        return +rule_.signs[side] * rescale_lanes<Sums>((code - +own.zero_point) * (1 << addition::headroom),
                                                        Sums{} + own.times.multiplier,
                                                        Sums{} + +own.times.shift);
    }

    template <class Sums>
    [[gnu::always_inline]] void add(std::int8_t* y, const std::int8_t* a, const std::int8_t* b,
                                    std::size_t count) const {
        namespace int8 = kernels::int8;
        auto code_of =
            total<Sums>::of(Sums{} + rule_.total.multiplier, Sums{} + +rule_.total.shift).into(rule_.codes);
        [[maybe_unused]] const std::int32_t *of_a = tables_[0] + (tabled ? 128 : 0),
                                            *of_b = tables_[tabled] + (tabled ? 128 : 0);
        if constexpr (tabled) asm("" : "+r"(of_a), "+r"(of_b)); // or they would be worked out for each code
        constexpr std::size_t step = int8::count_of<Sums>;
        FOREGONE_INT8_UNROLL(4)
        for (std::size_t i = 0; i < count; i += step) {
            Sums left = int8::load<Sums>(a + i), right = int8::load<Sums>(b + i);
            int8::load_together(left, right);
            if constexpr (tabled)
                int8::store(y + i, code_of(of_a[left] + of_b[right]));
            else
                int8::store(y + i, code_of(contribution(0, left) + contribution(1, right)));
        }
    }

public:
    static constexpr std::size_t scratch_bytes = worth_tables ? sizeof(std::int32_t[2][256]) : 0;

    [[gnu::always_inline]] explicit prepared_addition(const addition& rule) : rule_(rule) {
        if constexpr (tabled)
            for (int side = 0; side < 2; ++side)
                for (std::int32_t code = -128; code < 128; ++code)
                    tables_[side][code + 128] = contribution(side, code);
    }

    /// `y` may be `b`.
    [[gnu::always_inline]] void operator()(std::int8_t* y, const std::int8_t* a, const std::int8_t* b,
                                           std::size_t count) const {
        constexpr std::size_t lanes = kernels::int8::sum_lanes;
        const std::size_t whole = count / lanes * lanes;
        add<kernels::int8::sums_of<lanes>>(y, a, b, whole);
        if constexpr (lanes > 1) add<std::int32_t>(y + whole, a + whole, b + whole, count - whole);
    }
};

} // namespace foregone::tflite
