#pragma once

/// The rows of embedded files, as constants.
///
/// 1. In each file, find the table and read its header. That of the first gives the widths of an example.
/// 2. Read its rows in slices. Each keeps only those that it read itself, so nothing that grows is copied
///    from slice to slice. The next file goes on from the last slice.

#include <foregone/data/csv/header/layout_builder.hpp>
#include <foregone/data/csv/header/search.hpp>
#include <foregone/data/csv/options.hpp>
#include <foregone/data/csv/problems.hpp>
#include <foregone/data/csv/request.hpp>
#include <foregone/data/csv/rows/reader.hpp>
#include <foregone/support/bytes.hpp>
#include <foregone/support/fixed_string.hpp>
#include <foregone/support/packs.hpp>
#include <foregone/support/slicing.hpp>

#include <boost/hana/basic_tuple.hpp>

#include <cstddef>
#include <string_view>
#include <type_traits>
#include <utility>

namespace foregone::csv {

template <class Reader, std::size_t Capacity>
struct chunked_reading {
    Reader reader;
    const typename Reader::state* before; ///< What the files before came to, if there are any.
    std::string_view own_class;

    struct state {
        typename Reader::state so_far{};
        std::size_t count = 0;
        typename Reader::row_type rows[Capacity]{};
    };

    [[nodiscard]] constexpr state start() const {
        state now;
        if (reader.number > 1) now.so_far = *before;
        reader.open(now.so_far, own_class);
        return now;
    }
    [[nodiscard]] constexpr bool done(const state& now) const { return reader.done(now.so_far); }

    constexpr void advance(state& now, steps budget) const {
        auto& so_far = now.so_far;
        const std::size_t first = so_far.rows;
        for (so_far.spent = 0;
             so_far.spent < budget && so_far.rows - first < Capacity && !reader.done(so_far);) {
            if (reader.skip_line(so_far)) continue;
            if (so_far.rows == most_csv_rows)
                so_far.fault = {csv_problem::too_many_rows, so_far.place.line, 0, reader.number};
            else
                reader.read(so_far, now.rows[so_far.rows - first]);
        }
        now.count = so_far.rows - first;
        if (done(now)) reader.close(so_far);
    }
};

/// The letters of a `char` array or of a `fixed_string`.
template <std::size_t Size>
constexpr const auto& letters_of(const char (&text)[Size]) {
    return text;
}
template <std::size_t Size>
constexpr const auto& letters_of(const fixed_string<Size>& text) {
    return text.letters;
}

template <const auto& Text>
struct embedded {
    using label = in_file<Text>;
    static constexpr const char (&letters)[sizeof Text] = letters_of(Text);
    static constexpr std::size_t size = view_of(letters).size;
};

/// The files of a call, and what its options add up to.
template <class Files, literal_or... Options>
struct source;

template <const auto&... Texts, literal_or... Options>
struct source<file_list<Texts...>, Options...> {
    static constexpr std::size_t files = sizeof...(Texts), bytes = detail::sum_of<0, (sizeof Texts - 1)...>();
    static constexpr auto settings = settings_of(Options.value...);

    template <std::size_t File>
    using text = std::remove_cvref_t<decltype(boost::hana::at_c<File>(
        boost::hana::basic_tuple<embedded<Texts>...>{}))>;

    template <std::size_t File>
    static constexpr std::string_view own_class = class_of_file(File, files, Options.value...);
};

template <const auto& Text>
constexpr auto as_file_list() {
    if constexpr (requires { letters_of(Text); })
        return file_list<Text>{};
    else
        return Text;
}

template <const auto& First, const auto&... Others>
    requires requires { letters_of(First), (letters_of(Others), ...); }
void has_texts(file_list<First, Others...>);

/// Step 1.
template <class Source, std::size_t File>
struct header {
    using text = typename Source::template text<File>;
    using letters = std::remove_cvref_t<decltype(text::letters)>;

    static constexpr first_file leading = [] {
        if constexpr (File > 0)
            return first_file{header<Source, 0>::view, &header<Source, 0>::schema, true};
        else
            return first_file{};
    }();
    static constexpr std::string_view view{text::letters, text::size};
    static constexpr auto& request = Source::settings.request;
    static constexpr table_search<letters> search{{text::letters, text::size, request.separator},
                                                  request.key()};
    static constexpr layout schema =
        layout_builder(text::letters, text::size, run_sliced<search>.table, request, leading).make();
};

template <class Source>
inline constexpr const layout& first_layout = header<Source, 0>::schema;

/// Step 2.
template <class Source, std::size_t File>
struct rows_of_file {
    using top = header<Source, File>;
    static constexpr std::size_t inputs = first_layout<Source>.inputs;
    static constexpr std::size_t targets =
        first_layout<Source>.width_of_targets(top::request.classes_by_file);
    using reader =
        row_reader<typename top::letters, std::remove_const_t<decltype(Source::settings)>, inputs, targets>;

    // No row takes fewer steps than this. Nor does it take fewer bytes than it has inputs, or twice as many
    // unless cells may be empty.
    static constexpr std::size_t in_slice = slice_budget / (250 + 16 * inputs) + 1;
    static constexpr std::size_t in_file = top::text::size / (reader::has_markers ? inputs : 2 * inputs) + 1;

    static constexpr const typename reader::state* before() {
        if constexpr (File > 0) return &rows_of_file<Source, File - 1>::outcome;
        return nullptr;
    }
    static constexpr chunked_reading<reader, (in_file < in_slice ? in_file : in_slice)> job{
        {{{top::text::letters, top::text::size, top::schema.separator},
          top::schema,
          Source::settings,
          Source::files > 1 || top::request.classes_by_file ? File + 1 : 0}},
        before(),
        Source::template own_class<File>};

    /// The last slice, in place: `run_sliced` would copy its rows.
    static constexpr std::size_t slice_count = slices<job>::count();
    static constexpr const typename reader::state& outcome = slices<job>::template after<slice_count>.so_far;
};

/// Naming the files in order keeps their instantiations from nesting.
template <class Source, std::size_t... File>
constexpr bool read_in_order(std::index_sequence<File...>) {
    return detail::all_true<(rows_of_file<Source, File>::slice_count + 1 > 0)...>;
}

template <class Source>
    requires(read_in_order<Source>(std::make_index_sequence<Source::files>{}))
using last_file = rows_of_file<Source, Source::files - 1>;

} // namespace foregone::csv
