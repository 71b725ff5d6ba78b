#pragma once

/// How 8-bit weights lie in memory: in the order in which the kernels read them.

#include <foregone/kernels/int8/target.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace foregone::kernels::int8 {

/// Weights stay within ±127, which leaves room for the borrow of `format::paired`.
inline constexpr int largest_weight = 127;

/// The most terms whose sum is below 2²³, as 128·127·512 is. Kernels that put two sums in a register need
/// that.
inline constexpr std::size_t longest_span = 512;

/// What the bytes of a tile hold.
enum class format {
    /// The weight, with the four inputs of a unit side by side.
    plain,
    /// The weight plus 128, with the four units of an input side by side. A Cortex-M0 can load only an
    /// unsigned byte from a constant offset.
    excess,
    /// The same, but the last unit keeps its sign, so that a word is one signed number.
    words,
    /// Each halfword is the number 256·w(i, u + 1) + w(i, u), so that one product serves two units.
    paired,
    /// No tiles: one unit after another.
    rows,
};

template <std::size_t Inputs>
inline constexpr format native_format =
#ifdef FOREGONE_INT8_HELIUM
    format::rows;
#elif defined(FOREGONE_INT8_M4)
    format::paired;
#elif defined(FOREGONE_INT8_M0)
    format::excess;
#elif defined(FOREGONE_INT8_WORDS)
    Inputs < 16 ? format::plain : format::words;
#else
    format::plain;
#endif

/// The weights of a dense layer, without padding, for one block of four units after another. A block has its
/// tiles of four inputs by four units, and then, unit by unit and as plain bytes, the weights of the last
/// inputs. The last units, which fill no block, have only plain bytes. So the layout of a layer is that of
/// its first blocks, followed by that of the rest.
template <std::size_t Inputs, std::size_t Units, format Format = native_format<Inputs>>
struct dense_weights {
    using input_codes = const std::int8_t* __restrict;
    static constexpr std::size_t inputs = Inputs, outputs = Units;
    static constexpr std::size_t terms = Inputs, filters = Units;

    static constexpr std::size_t tiled_inputs = Inputs / 4 * 4;
    static constexpr std::size_t tiled_units = Inputs < 4 || Format == format::rows ? 0 : Units / 4 * 4;

    /// Where an input and a unit are in a tile. A `paired` word holds two units for inputs 0 and 2, or 1 and
    /// 3, which are the pairs that SXTB16 takes out of a word of inputs.
    static constexpr std::size_t place(std::size_t input, std::size_t unit) {
        if constexpr (Format == format::paired)
            return input % 2 * 8 + input / 2 * 2 + unit / 2 * 4 + unit % 2;
        return Format == format::plain ? 4 * unit + input : 4 * input + unit;
    }

    /// The bit that adds 128.
    static constexpr int flip_of(std::size_t unit) {
        return Format == format::excess || (Format == format::words && unit % 4 < 3) ? -128 : 0;
    }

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
        const std::size_t at = tiles_of(unit) + input / 4 * 16 + place(input % 4, unit % 4);
        return (bytes[at] ^ flip_of(unit)) + (Format == format::paired && unit % 2 == 1 && bytes[at - 1] < 0);
    }

    /// One unit's weights.
    template <class Weight>
    constexpr void get(std::size_t unit, Weight (&into)[Inputs]) const {
        const std::size_t tiled = unit < tiled_units ? tiled_inputs : 0;
        const bool borrows = Format == format::paired && unit % 2 == 1;
        const int flip = flip_of(unit);
        for (std::size_t k = 0; k < 4 && tiled > 0; ++k)
            for (std::size_t i = k, at = tiles_of(unit) + place(k, unit % 4); i < tiled; i += 4, at += 16)
                // NOLINTNEXTLINE(bugprone-misplaced-widening-cast): a weight fits an int
                into[i] = static_cast<Weight>((bytes[at] ^ flip) + (borrows && bytes[at - 1] < 0));
        for (std::size_t i = tiled, at = rest_of(unit); i < Inputs; ++i, ++at) into[i] = +bytes[at];
    }

    /// Stores one unit's weights. Units must be set in rising order.
    template <class Weight = int>
    constexpr void set(std::size_t unit, const Weight (&given)[Inputs]) {
        const std::size_t tiled = unit < tiled_units ? tiled_inputs : 0;
        const bool borrows = Format == format::paired && unit % 2 == 1;
        const int flip = flip_of(unit);
        for (std::size_t k = 0; k < 4 && tiled > 0; ++k)
            for (std::size_t i = k, at = tiles_of(unit) + place(k, unit % 4); i < tiled; i += 4, at += 16)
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
