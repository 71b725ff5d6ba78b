#pragma once

#include <foregone/io/load_status.hpp>
#include <foregone/io/weights/architecture.hpp>
#include <foregone/io/weights/crc32.hpp>
#include <foregone/io/weights/names.hpp>
#include <foregone/math/floating.hpp>
#include <foregone/model/named.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace foregone {

enum class save_problem : unsigned char { none, not_finite, storage_failed };

FOREGONE_PROBLEM(save_problem::not_finite, "a weight is infinite or NaN, so the model is not saved");
FOREGONE_PROBLEM(save_problem::storage_failed, "the storage failed, or does not read back what was written");

/// True when the model was saved.
struct [[nodiscard]] save_status {
    save_problem problem = save_problem::none;
    std::size_t layer = 0; ///< For `not_finite`, the first layer with such a weight, scaling included.

    constexpr operator bool() const { return problem == save_problem::none; }

    [[nodiscard]] constexpr const char* message() const { return message_of(problem); }

    friend constexpr bool operator==(const save_status&, const save_status&) = default;
};

/// The bytes of a saved model. There are none if the `status` is false.
template <std::size_t Capacity>
struct weights_file {
    unsigned char bytes[Capacity];
    std::size_t length;
    save_status status;

    constexpr explicit operator bool() const { return status; }

    [[nodiscard]] constexpr std::size_t size() const { return length; }
    [[nodiscard]] constexpr const unsigned char* data() const { return bytes; }
    [[nodiscard]] constexpr unsigned char operator[](std::size_t i) const { return bytes[i]; }

    friend constexpr bool operator==(const weights_file&, const weights_file&) = default;
};

/// The largest file that `save<model>()` makes. The compiler keeps a copy of it for each slice.
inline constexpr std::size_t most_bytes_saved = 250'000;

namespace weights_format {

/// Looks at the parameters from word `first` to word `last`. An int8 model has none that could fail.
template <storable_model Model>
constexpr save_status check_finite([[maybe_unused]] const Model& model,
                                   [[maybe_unused]] std::size_t first = 0,
                                   [[maybe_unused]] std::size_t last = parameter_words<Model>) {
    save_status status;
    if constexpr (!kind_of<Model>::in_int8)
        visit_rows(model, first, last, [&]<class T>(const T* cells, std::size_t count, std::size_t position) {
            for (std::size_t i = 0; i < count && status; ++i)
                if (!math::is_finite(cells[i]))
                    status = {save_problem::not_finite,
                              layout_of<Model>.layer_of(position / words_for<T>(1))};
        });
    return status;
}

/// Hands `append` the words of a model's file, a stretch of parameters at a time, and so needs no buffer.
struct writer {
    std::size_t position = 0;
    crc32 crc{};

    template <storable_model Model>
    constexpr void write(const Model& model, const auto& classes, std::size_t words, const auto& append) {
        const auto put = [&](std::uint32_t next) {
            crc.add(next);
            append(next);
        };
        if (position == 0) {
            const std::size_t size =
                size_without_text<Model> + class_bytes(letters_in(classes, names_of(model)));
            put(magic);
            put(version_of<Model>);
            put(static_cast<std::uint32_t>(size));
            for (const std::uint32_t next : layout_of<Model>.architecture) put(next);
        }
        visit_rows(model, position, position + words,
                   [&](auto* cells, std::size_t count, std::size_t) { put_numbers(cells, count, put); });
        position += words;
        if (position < parameter_words<Model>) return;
        if constexpr (version_of<Model> != plain_chain) put_names(names_of(model), classes, put);
        append(crc.value());
    }
};

template <storable_model Model>
struct saving {
    const Model& model;

    struct state {
        weights_file<saved_size<Model>> file{};
        writer progress{};
    };

    [[nodiscard]] constexpr state start() const { return {}; }
    [[nodiscard]] constexpr bool done(const state& now) const {
        return !now.file || (now.file.length > 0 && now.progress.position >= parameter_words<Model>);
    }

    constexpr void advance(state& now, steps budget) const {
        constexpr steps per_word = kind_of<Model>::in_int8 ? 120 : 40;
        const std::size_t first = now.progress.position;
        const std::size_t count = affordable(budget, per_word, parameter_words<Model>);
        auto& file = now.file;
        file.status = check_finite(model, first, first + count);
        if (!file) return void(file.length = 0);
        now.progress.write(model, classes_of(model), count, [&](std::uint32_t next) {
            set_word(file.bytes, file.length / 4, next);
            file.length += 4;
        });
    }
};

template <const auto& Model>
inline constexpr saving<std::remove_cvref_t<decltype(Model)>> saving_job{Model};

} // namespace weights_format

/// The weights file of a model.
template <storable_model Model>
[[nodiscard]] constexpr weights_file<saved_size<Model>> save(const Model& model) {
    refuse(weights_format::unnamed_part<Model>);
    return run_whole(weights_format::saving<Model>{model}).file;
}

template <const auto& Model>
[[nodiscard]] constexpr auto save() {
    using model = std::remove_cvref_t<decltype(Model)>;
    if constexpr (constexpr auto mistake = argument_mistake<Model>(); a_mistake<decltype(mistake)>)
        return refuse(mistake);
    else if constexpr (!storable_model<model>)
        return refuse(error<not_storable<model>>);
    else if constexpr (a_mistake<decltype(weights_format::unnamed_part<model>)>)
        return refuse(weights_format::unnamed_part<model>);
    else if constexpr (saved_size<model> > most_bytes_saved)
        return refuse(
            error<weights_file_too_large<file_bytes<saved_size<model>>, most_bytes<most_bytes_saved>>>);
    else if constexpr (constexpr auto& file = run_sliced<weights_format::saving_job<Model>>.file; !file)
        return refuse(error<problem<file.status.problem, layer_in_file<file.status.layer>>>);
    else
        return file;
}

} // namespace foregone
