#pragma once

/// Reading CSV. The form in angle brackets is in csv/compiled.hpp; this one reads at run time. Both use
///   csv/cells/    text to cells, and a cell to a number
///   csv/header/   where the table begins, and where each column goes
///   csv/rows/     rows to examples, with their classes and categories

#include <foregone/data/classes.hpp>
#include <foregone/data/csv/compiled.hpp>
#include <foregone/data/csv/options.hpp>
#include <foregone/data/csv/problems.hpp>
#include <foregone/data/csv/request.hpp>
#include <foregone/data/csv/whole_reading.hpp>
#include <foregone/data/dataset.hpp>
#include <foregone/layers/one_hot.hpp>
#include <foregone/model/categories.hpp>

#include <concepts>
#include <cstddef>
#include <string_view>
#include <type_traits>

namespace foregone {

/// True when the text was read. Otherwise it says what is wrong and where, and `data` is empty.
template <std::size_t Inputs, std::size_t Targets, class Classes>
struct [[nodiscard]] csv_result : csv_fault {
    data_view<double, Inputs, Targets, Classes> data{};
    category_table categories{};
    char name[64]{};  ///< That of the column at fault, or its beginning.
    double value = 0; ///< The `undeclared_marker`.

    constexpr explicit operator bool() const { return problem == csv_problem::none; }
};

namespace csv {

template <class... Options>
using known_classes = std::remove_cvref_t<decltype(given_classes(std::declval<const Options&>()...))>;

template <class... Options>
using classes_with =
    std::conditional_t<class_set<known_classes<Options...>>, known_classes<Options...>, class_table>;

} // namespace csv

/// The texts of several files: an array or a container of strings.
template <class Texts>
concept text_list = requires(const Texts& texts) {
    { texts[0] } -> std::convertible_to<std::string_view>;
    detail::length(texts);
};

/// Reads texts into the caller's examples, with the options of `read_csv<text, options...>()` and the same
/// result. The data refers to the examples, and not to the texts.
template <text_list Texts, std::size_t Inputs, std::size_t Targets, csv::reader_option... Options>
constexpr csv_result<Inputs, Targets, csv::classes_with<Options...>>
read_csv(const Texts& texts, example<double, Inputs, Targets>* rows, std::size_t capacity,
         const Options&... options) {
    const auto settings = csv::settings_of(options...);
    csv_result<Inputs, Targets, csv::classes_with<Options...>> result{};
    csv::whole_reading<Texts, std::remove_const_t<decltype(settings)>, Inputs, Targets>{
        texts, settings, rows, capacity, pick<exactly<csv::origins>>(options..., csv::origins{})}
        .into(result,
              [&](std::size_t file) { return csv::class_of_file(file, detail::length(texts), options...); });
    return result;
}

template <std::size_t Inputs, std::size_t Targets, csv::reader_option... Options>
constexpr csv_result<Inputs, Targets, csv::classes_with<Options...>>
read_csv(std::string_view text, example<double, Inputs, Targets>* rows, std::size_t capacity,
         const Options&... options) {
    const std::string_view texts[] = {text};
    return read_csv(texts, rows, capacity, options...);
}

/// The same into an array or a contiguous container of examples.
template <class Storage, csv::reader_option... Options>
    requires(!std::is_pointer_v<Storage>)
constexpr auto read_csv(std::string_view text, Storage& storage, const Options&... options) {
    return read_csv(text, detail::first_of(storage), detail::length(storage), options...);
}
template <text_list Texts, class Storage, csv::reader_option... Options>
    requires(!std::is_pointer_v<Storage>)
constexpr auto read_csv(const Texts& texts, Storage& storage, const Options&... options) {
    return read_csv(texts, detail::first_of(storage), detail::length(storage), options...);
}

/// Enough examples for any CSV of this text: the number of its lines.
[[nodiscard]] constexpr std::size_t most_rows_in(std::string_view text) {
    std::size_t lines = 1;
    for (std::size_t at = 0; at < text.size(); ++at)
        lines += text[at] == '\r' || (text[at] == '\n' && (at == 0 || text[at - 1] != '\r'));
    return lines;
}

template <text_list Texts>
[[nodiscard]] constexpr std::size_t most_rows_in(const Texts& texts) {
    std::size_t lines = 0;
    for (const auto& text : texts) lines += most_rows_in(std::string_view(text));
    return lines;
}

} // namespace foregone
