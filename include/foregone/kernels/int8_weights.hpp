#pragma once

/// How 8-bit weights lie in memory: in the order in which the kernels read them.

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace foregone::kernels::int8 {

/// Weights stay within ±127, which leaves room for the borrow of `format::paired`.
inline constexpr int largest_weight = 127;

/// What the bytes of a tile hold.
enum class format {
    /// The weight.
    plain,
    /// The weight plus 128. A Cortex-M0 can load only an unsigned byte from a constant offset.
    excess,
    /// Each halfword is the number 256·w(i, u + 1) + w(i, u), so that one product serves two units.
    paired,
    /// No tiles: one unit after another, which a compiler vectorises where there is SIMD.
    rows,
};

#if defined(__ARM_FEATURE_DSP) && defined(__ARM_FEATURE_UNALIGNED) && defined(__thumb2__) &&                 \
    defined(__ARMEL__)
#define FOREGONE_INT8_M4
inline constexpr format native_format = format::paired;
#elif defined(__thumb__) && !defined(__thumb2__)
#define FOREGONE_INT8_M0
inline constexpr format native_format = format::excess;
#elif defined(__SSE2__) || defined(__ARM_NEON)
inline constexpr format native_format = format::rows;
#else
inline constexpr format native_format = format::plain;
#endif

/// The weights of a dense layer, without padding, for one block of four units after another. A block has its
/// tiles of four inputs by four units, and then, unit by unit and as plain bytes, the weights of the last
/// inputs. The last units, which fill no block, have only plain bytes. So the layout of a layer is that of
/// its first blocks, followed by that of the rest.
template <std::size_t Inputs, std::size_t Units, format Format = native_format>
struct dense_weights {
    using input_codes = const std::int8_t* __restrict;
    static constexpr std::size_t inputs = Inputs, outputs = Units;
    static constexpr std::size_t terms = Inputs, filters = Units;

    static constexpr std::size_t tiled_inputs = Inputs / 4 * 4;
    static constexpr std::size_t tiled_units = Inputs < 4 || Format == format::rows ? 0 : Units / 4 * 4;

    /// Where input i and unit u are in a tile: `input_place[i] + unit_place[u]`. A word holds two units for
    /// inputs 0 and 2, or 1 and 3, which are the pairs that SXTB16 takes out of a word of inputs.
    static constexpr std::size_t input_place[4] = {0, 8, 2, 10};
    static constexpr std::size_t unit_place[4] = {0, 1, 4, 5};

    static constexpr int flip = Format == format::excess ? -128 : 0;

    alignas(4) std::int8_t bytes[Inputs * Units]{};

    /// Where the tiles of a unit's block start.
    static constexpr std::size_t tiles_of(std::size_t unit) { return unit / 4 * 4 * Inputs; }

    /// Where a unit's weights outside the tiles start.
    static constexpr std::size_t rest_of(std::size_t unit) {
        return unit < tiled_units ? tiles_of(unit) + 4 * tiled_inputs + unit % 4 * (Inputs % 4)
                                  : unit * Inputs;
    }

    [[nodiscard]] constexpr int operator()(std::size_t input, std::size_t unit) const {
        const std::size_t tiled = unit < tiled_units ? tiled_inputs : 0;
        if (input >= tiled) return bytes[rest_of(unit) + input - tiled];
        const std::size_t at =
            tiles_of(unit) + input / 4 * 16 + input_place[input % 4] + unit_place[unit % 4];
        if constexpr (Format == format::excess) return bytes[at] ^ -128;
        return bytes[at] + (Format == format::paired && unit % 2 == 1 && bytes[at - 1] < 0);
    }

    /// One unit's weights.
    template <class Weight>
    constexpr void get(std::size_t unit, Weight (&into)[Inputs]) const {
        const std::size_t tiled = unit < tiled_units ? tiled_inputs : 0;
        const bool borrows = Format == format::paired && unit % 2 == 1;
        for (std::size_t k = 0; k < 4; ++k)
            for (std::size_t i = k, at = tiles_of(unit) + input_place[k] + unit_place[unit % 4]; i < tiled;
                 i += 4, at += 16)
                // NOLINTNEXTLINE(bugprone-misplaced-widening-cast): a weight fits an int
                into[i] = static_cast<Weight>((bytes[at] ^ flip) + (borrows && bytes[at - 1] < 0));
        for (std::size_t i = tiled, at = rest_of(unit); i < Inputs; ++i, ++at) into[i] = +bytes[at];
    }

    /// Stores one unit's weights. Units must be set in rising order.
    template <class Weight = int>
    constexpr void set(std::size_t unit, const Weight (&given)[Inputs]) {
        const std::size_t tiled = unit < tiled_units ? tiled_inputs : 0;
        const bool borrows = Format == format::paired && unit % 2 == 1;
        for (std::size_t k = 0; k < 4; ++k)
            for (std::size_t i = k, at = tiles_of(unit) + input_place[k] + unit_place[unit % 4]; i < tiled;
                 i += 4, at += 16)
                bytes[at] = static_cast<std::int8_t>((given[i] ^ flip) - (borrows && bytes[at - 1] < 0));
        for (std::size_t i = tiled, at = rest_of(unit); i < Inputs; ++i, ++at)
            bytes[at] = static_cast<std::int8_t>(given[i]);
    }

    friend constexpr bool operator==(const dense_weights&, const dense_weights&) = default;
};

/// The two signals of a join, counting on from the `Inputs` codes of a to those of b.
template <std::size_t Inputs>
struct joined_codes {
    const std::int8_t* a;
    const std::int8_t* b;

    [[gnu::always_inline]] constexpr std::int8_t operator[](std::size_t i) const {
        return i < Inputs ? a[i] : b[i - Inputs];
    }
};

/// Which input a term of a float `Layer` reads.
template <class Layer>
[[gnu::always_inline]] constexpr std::size_t source_of(std::size_t output, std::size_t term) {
    if constexpr (requires { Layer::source(output, term); })
        return Layer::source(output, term);
    else
        return term;
}

/// The weights of any other layer: a plain row for each filter, however many outputs share it.
template <class Layer, std::size_t Terms = Layer::terms>
struct filter_weights {
    static constexpr std::size_t inputs = Layer::inputs, outputs = Layer::outputs;
    static constexpr std::size_t terms = Terms, filters = Layer::filters;
    using input_codes =
        std::conditional_t<requires { Layer::second_inputs; }, joined_codes<inputs>, const std::int8_t*>;

    std::int8_t bytes[filters][terms]{};

    [[gnu::always_inline]] static constexpr std::size_t source(std::size_t output, std::size_t term) {
        return source_of<Layer>(output, term);
    }

    [[nodiscard]] constexpr int operator()(std::size_t term, std::size_t filter) const {
        return bytes[filter][term];
    }
    template <class Weight = int>
    constexpr void set(std::size_t filter, const Weight (&given)[terms]) {
        for (std::size_t k = 0; k < terms; ++k) bytes[filter][k] = static_cast<std::int8_t>(given[k]);
    }

    friend constexpr bool operator==(const filter_weights&, const filter_weights&) = default;
};

} // namespace foregone::kernels::int8
