#pragma once

/// Loading is two jobs: one checks the whole file, and only then does the other touch the model.

#include <foregone/io/load_status.hpp>
#include <foregone/io/mistakes.hpp>
#include <foregone/io/weights/architecture.hpp>
#include <foregone/io/weights/crc32.hpp>
#include <foregone/io/weights/names.hpp>
#include <foregone/support/bytes.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace foregone {

/// The largest file that `load<model, file>()` reads.
inline constexpr std::size_t most_bytes_loaded = 2'000'000;

namespace weights_format {

/// Whether the bytes are a whole, undamaged weights file, of whatever model.
template <class Bytes>
struct checking {
    Bytes& bytes;
    std::size_t size;

    struct state {
        load_problem problem;
        std::size_t words = 0;
        crc32 crc{};
    };

    [[nodiscard]] constexpr load_problem check_frame() const {
        if (size >= 4 && word_at(bytes, magic_at) != magic) return load_problem::not_a_weights_file;
        if (size <= 4 * layers_at) return load_problem::truncated;
        const std::uint32_t version = word_at(bytes, version_at);
        if (version < plain_chain || version > wired) return load_problem::unknown_version;
        const std::uint32_t stated = word_at(bytes, size_at);
        if (stated % 4 != 0) return load_problem::corrupted;
        if (size < stated) return load_problem::truncated;
        const bool closing_zero = size - 1 == stated && static_cast<int>(bytes[size - 1]) == 0;
        return size == stated || closing_zero ? load_problem::none : load_problem::trailing_bytes;
    }

    [[nodiscard]] constexpr state start() const { return {check_frame()}; }
    [[nodiscard]] constexpr bool done(const state& now) const {
        return now.problem != load_problem::none || now.words == size / 4;
    }

    constexpr void advance(state& now, steps budget) const {
        const std::size_t last = now.words + affordable(budget, 24, size / 4 - now.words);
        for (; now.words < last; ++now.words) now.crc.add(word_at(bytes, now.words));
        if (last == size / 4 && now.crc.value() != crc32::residue) now.problem = load_problem::corrupted;
    }
};

/// Where a layer's record begins.
template <class Network>
constexpr std::size_t record_at(std::size_t layer) {
    std::size_t at = layers_at;
    for (std::size_t before = 0; before < layer; ++before) at += layout_of<Network>.record_sizes[before];
    return at;
}

/// Whether a file that `checking` passed holds this architecture.
template <class Network>
constexpr load_status match(auto& bytes) {
    constexpr auto& expected = layout_of<Network>;
    const std::size_t words = word_at(bytes, size_at) / 4;
    const auto differs = [&](std::size_t at) {
        return at >= words || word_at(bytes, at) != expected.word(at);
    };
    if (differs(scalar_at)) return {load_problem::other_scalar};
    if constexpr (takes_categories<Network>)
        for (std::size_t i = shape_words; i < expected.record_sizes[0]; ++i)
            if (differs(layers_at + i)) return {load_problem::other_categories};
    if (differs(depth_at)) return {load_problem::other_depth};
    for (std::size_t layer = 0, at = layers_at; layer < expected.depth; ++layer)
        for (std::size_t i = 0; i < expected.record_sizes[layer]; ++i, ++at)
            if (differs(at))
                return {i < shape_words ? load_problem::other_layer_size : load_problem::other_layer_kind,
                        layer};
    const std::uint32_t version = word_at(bytes, version_at);
    if ((version == wired) != expected.is_wired) return {load_problem::other_connections};
    for (std::size_t at = record_at<Network>(expected.depth); at < expected.header_words; ++at)
        if (differs(at)) return {load_problem::other_connections};
    const std::size_t least = expected.end_of_parameters + 1;
    const bool complete = version == plain_chain ? words == least : words >= least + fingerprint_bytes / 4;
    return {complete ? load_problem::none : load_problem::corrupted};
}

/// Whether it also has these names, as far as both have any.
template <class Network>
constexpr load_status match(auto& bytes, model_names names) {
    if (const load_status status = match<Network>(bytes); !status || !names.known()) return status;
    const model_names saved = names_in<Network>(bytes);
    if (!names.inputs.agree_with(saved.inputs)) return {load_problem::other_input_columns};
    if (names.outputs.agree_with(saved.outputs)) return {};
    return {names.outputs.are_classes() ? load_problem::other_classes : load_problem::other_target_columns};
}

/// Whether the bytes can be loaded into a model.
template <storable_model Model, class Bytes>
constexpr load_status verify([[maybe_unused]] const Model& model, Bytes& bytes, std::size_t size) {
    const load_problem problem = run_whole(checking<Bytes>{bytes, size}).problem;
    if (problem != load_problem::none) return {problem};
    if constexpr (has_names<Model>)
        return match<bare<Model>>(bytes, model.names);
    else
        return match<bare<Model>>(bytes);
}

/// Copies the parameters from word `first` to word `last` out of a file that has been verified.
template <storable_model Model>
constexpr void decode(Model& model, auto& bytes, std::size_t first = 0,
                      std::size_t last = parameter_words<Model>) {
    visit_rows(model, first, last,
               [&]<class Number>(Number* numbers, std::size_t count, std::size_t position) {
                   const std::size_t start = 4 * (layout_of<Model>.header_words + position);
                   for (std::size_t i = 0; i < count; ++i)
                       numbers[i] = little_endian<Number>(bytes, start + i * sizeof(Number));
               });
}

/// Copies the parameters and the names out of a file that has been verified.
template <storable_model Model>
constexpr void fill(Model& model, auto& bytes) {
    if constexpr (std::is_const_v<Model>) {
        refuse(error<constant_model<Model>>);
    } else {
        decode(model, bytes);
        if constexpr (stores_names<Model> && spelled_classes<classes_type<Model>>)
            learn_names(model, names_in<Model>(bytes), classes_in<Model>(bytes));
        else if constexpr (stores_names<Model>)
            learn_names(model, names_in<Model>(bytes), no_classes{});
    }
}

template <storable_model Model, const auto& File>
struct decoding {
    struct state {
        Model model{};
        std::size_t position = 0;
    };

    [[nodiscard]] constexpr state start() const { return {}; }
    [[nodiscard]] constexpr bool done(const state& now) const {
        return now.position >= parameter_words<Model>;
    }

    constexpr void advance(state& now, steps budget) const {
        const std::size_t first = now.position;
        now.position += affordable(budget, kind_of<Model>::in_int8 ? 64 : 8, parameter_words<Model>);
        decode(now.model, File, first, now.position);
    }
};

template <const auto& File>
inline constexpr checking<std::remove_reference_t<decltype(File)>> checking_job{File, byte_count(File)};

template <class Model, const auto& File>
inline constexpr decoding<Model, File> decoding_job{};

/// Reports a file that holds another architecture, with the two sides of the difference.
template <class Network, const auto& File, load_problem Problem, std::size_t Layer>
constexpr auto* mismatch() {
    constexpr auto& expected = layout_of<Network>;
    constexpr std::size_t record = record_at<Network>(Layer);
    if constexpr (Problem == load_problem::other_scalar || Problem == load_problem::other_depth) {
        constexpr std::size_t at = Problem == load_problem::other_scalar ? scalar_at : depth_at;
        return error<problem<Problem, file_has<word_at(File, at)>, model_has<expected.word(at)>>>;
    } else if constexpr (Problem == load_problem::other_layer_size && 4 * record + 8 <= byte_count(File)) {
        return error<
            problem<Problem, layer_in_file<Layer>, file_has<word_at(File, record), word_at(File, record + 1)>,
                    model_has<expected.word(record), expected.word(record + 1)>>>;
    } else if constexpr (Problem == load_problem::other_layer_size ||
                         Problem == load_problem::other_layer_kind) {
        return error<problem<Problem, layer_in_file<Layer>>>;
    } else {
        return error<problem<Problem>>;
    }
}

/// The names that a type has, before any model of it exists.
template <class Model>
inline constexpr model_names names_of_type{};
template <has_names Model>
    requires(!stores_names<Model>)
inline constexpr model_names names_of_type<Model> = Model::names;

template <class Model, const auto& File>
inline constexpr class_table classes_of_file = classes_in<Model>(File);

/// A `Model`, or a type derived from it that has the file's names.
template <class Model, const auto& File>
constexpr auto decoded() {
    constexpr auto& weights = run_sliced<decoding_job<bare<Model>, File>>.model;
    if constexpr (names_of_type<Model>.known())
        return Model(weights);
    else
        return named_as<names_in<Model>(File), shrink_to_fit<classes_of_file<Model, File>>(),
                        named_base<Model, bare<Model>>>(weights);
}

} // namespace weights_format

/// Replaces a model's weights with those of a file. A file that is refused leaves the model as it was.
template <storable_model Model, class Byte>
    requires(sizeof(Byte) == 1)
constexpr load_status load(Model& model, const Byte* bytes, std::size_t size) {
    refuse(weights_format::unnamed_part<Model>);
    const load_status status = weights_format::verify(model, bytes, size);
    if (status) weights_format::fill(model, bytes);
    return status;
}

/// The same from an embedded file, an array or a contiguous container.
template <storable_model Model, byte_source Bytes>
constexpr load_status load(Model& model, const Bytes& bytes) {
    return load(model, foregone::view_of(bytes).first, byte_count(bytes));
}

template <class Model>
constexpr refused load(const byte_source auto& file) {
    return refuse(error<file_in_round_brackets<decltype(file)>>);
}

/// The model in an embedded file, or in the result of `save`, with the names that it was saved with.
template <class Model, const auto& File>
[[nodiscard]] constexpr auto load() {
    namespace format = weights_format;
    if constexpr (any_refused<Model, decltype(File)>) {
        return refused{};
    } else if constexpr (!storable_model<Model>) {
        return refuse(error<not_storable<Model>>);
    } else if constexpr (!embedded_file<File>) {
        return refuse(error<not_an_embedded_file<decltype(File)>>);
    } else if constexpr (a_mistake<decltype(format::unnamed_part<Model>)>) {
        return refuse(format::unnamed_part<Model>);
    } else if constexpr (constexpr std::size_t size = byte_count(File); size > most_bytes_loaded + 1) {
        return refuse(error<weights_file_too_large<file_bytes<size>, most_bytes<most_bytes_loaded>>>);
    } else if constexpr (constexpr load_problem damage = run_sliced<format::checking_job<File>>.problem;
                         damage != load_problem::none) {
        return refuse(error<problem<damage>>);
    } else if constexpr (constexpr load_status status =
                             format::match<format::bare<Model>>(File, format::names_of_type<Model>);
                         !status) {
        return refuse(format::mismatch<format::bare<Model>, File, status.problem, status.layer>());
    } else {
        return format::decoded<std::remove_cv_t<Model>, File>();
    }
}

} // namespace foregone
