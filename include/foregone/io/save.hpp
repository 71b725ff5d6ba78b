#pragma once

#include <foregone/io/crc32.hpp>
#include <foregone/io/weights_format.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace foregone {

/// The bytes of a saved model.
template <std::size_t Size>
struct weights_file {
    unsigned char bytes[Size];

    [[nodiscard]] static constexpr std::size_t size() { return Size; }
    [[nodiscard]] constexpr const unsigned char* data() const { return bytes; }
    [[nodiscard]] constexpr unsigned char operator[](std::size_t i) const { return bytes[i]; }

    friend constexpr bool operator==(const weights_file&, const weights_file&) = default;
};

/// The largest file that `save<model>()` makes. The compiler keeps a copy of it for each slice.
inline constexpr std::size_t most_bytes_saved = 250'000;

namespace weights_format {

/// Hands `append` the words of a model's file, a stretch of parameters at a time, and so needs no buffer.
struct writer {
    std::size_t position = 0;
    crc32 crc{};

    template <float_network Model>
    constexpr void write(const Model& model, std::size_t parameters, const auto& append) {
        const auto put = [&](std::uint32_t next) {
            crc.add(next);
            append(next);
        };
        if (position == 0)
            for (const std::uint32_t next : layout_of<network_of<Model>>.header) put(next);
        visit_rows(model, position, position + parameters, [&](auto* cells, std::size_t count, std::size_t) {
            for (std::size_t i = 0; i < count; ++i) put_number(cells[i], put);
        });
        position += parameters;
        if (position >= Model::parameter_count) append(crc.value());
    }
};

template <float_network Model>
struct saving {
    const Model& model;

    struct state {
        weights_file<saved_size<Model>> file{};
        std::size_t words = 0;
        writer progress{};
    };

    [[nodiscard]] constexpr state start() const { return {}; }
    [[nodiscard]] constexpr bool done(const state& now) const { return 4 * now.words == saved_size<Model>; }

    constexpr void advance(state& now, steps budget) const {
        constexpr steps per_parameter = 8 * sizeof(typename Model::scalar);
        now.progress.write(model, affordable(budget, per_parameter, Model::parameter_count),
                           [&](std::uint32_t next) { set_word(now.file.bytes, now.words++, next); });
    }
};

template <const auto& Model>
inline constexpr saving<std::remove_cvref_t<decltype(Model)>> saving_job{Model};

} // namespace weights_format

/// The weights file of a model.
template <float_network Model>
[[nodiscard]] constexpr weights_file<saved_size<Model>> save(const Model& model) {
    return run_whole(weights_format::saving<Model>{model}).file;
}

template <const auto& Model>
[[nodiscard]] constexpr auto save() {
    using model = std::remove_cvref_t<decltype(Model)>;
    if constexpr (constexpr auto mistake = argument_mistake<Model>(); a_mistake<decltype(mistake)>)
        return refuse(mistake);
    else if constexpr (saved_size<model> > most_bytes_saved)
        return refuse(
            error<weights_file_too_large<file_bytes<saved_size<model>>, most_bytes<most_bytes_saved>>>);
    else
        return run_sliced<weights_format::saving_job<Model>>.file;
}

} // namespace foregone
