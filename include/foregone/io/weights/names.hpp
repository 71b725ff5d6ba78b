#pragma once

/// What version 2 of the weights file adds behind the parameters: the fingerprints of a model's names, and
/// then the text of its classes, if it has that.

#include <foregone/data/classes.hpp>
#include <foregone/io/weights/architecture.hpp>
#include <foregone/model/named.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone {

namespace weights_format {

inline constexpr std::size_t fingerprint_bytes = 8;

/// The first version that can hold a model.
template <storable_model Model>
inline constexpr std::uint32_t version_of = layout_of<Model>.is_wired ? wired
                                            : has_names<Model>        ? named_chain
                                                                      : plain_chain;

/// The count, whether they are names or numbers, and the `letters` in whole words.
constexpr std::size_t class_bytes(std::size_t letters) {
    return letters == 0 ? 0 : 8 + (letters + 3) / 4 * 4;
}

/// A model's classes are written only if they are the ones that its outputs stand for.
template <class Classes>
constexpr std::size_t letters_in(const Classes& classes, model_names names) {
    std::size_t letters = 0;
    if constexpr (spelled_classes<Classes>)
        if (fingerprint_of(classes) == names.outputs)
            for (std::size_t label = 0; label < classes.size(); ++label) letters += classes[label].size() + 1;
    return letters;
}

template <class Classes>
constexpr void put_names(model_names names, const Classes& classes, const auto& put) {
    put(names.inputs.fingerprint);
    put(names.outputs.fingerprint);
    if constexpr (spelled_classes<Classes>) {
        if (letters_in(classes, names) == 0) return;
        put(static_cast<std::uint32_t>(classes.size()));
        put(std::uint32_t{classes.named});
        packer text;
        for (std::size_t label = 0; label < classes.size(); ++label) {
            for (const char letter : classes[label]) text.add(letter, put);
            text.add('\0', put);
        }
        text.finish(put);
    }
}

/// The names in a verified file of a `Model`.
template <storable_model Model>
constexpr model_names names_in(auto&& bytes) {
    constexpr std::size_t at = layout_of<Model>.end_of_parameters;
    if (word_at(bytes, version_at) == plain_chain) return {};
    return {{word_at(bytes, at)}, {word_at(bytes, at + 1)}};
}

/// Its classes, or none if it has no text for them.
template <storable_model Model>
constexpr class_table classes_in(auto&& bytes) {
    constexpr std::size_t count_at = layout_of<Model>.end_of_parameters + fingerprint_bytes / 4;
    const std::size_t first = 4 * (count_at + 2), end = word_at(bytes, size_at) - 4;
    class_table classes;
    if (end <= first || end - first > most_class_letters) return classes;
    const std::size_t count = word_at(bytes, count_at);
    classes.named = word_at(bytes, count_at + 1) != 0;
    for (std::size_t at = 0; first + at < end && classes.count < count && classes.count < most_classes;
         ++at) {
        classes.letters[at] = static_cast<char>(bytes[first + at]);
        if (classes.letters[at] == 0) classes.starts[++classes.count] = static_cast<std::uint16_t>(at + 1);
    }
    if (fingerprint_of(classes) != names_in<Model>(bytes).outputs) classes.count = 0;
    return classes;
}

/// The bytes of a file without the text of classes.
template <storable_model Model>
inline constexpr std::size_t size_without_text =
    4 * layout_of<Model>.end_of_parameters + (version_of<Model> == plain_chain ? 0 : fingerprint_bytes) + 4;

template <class Model>
constexpr std::size_t most_letters() {
    if constexpr (!spelled_classes<classes_type<Model>>)
        return 0;
    else if constexpr (stores_names<Model>)
        return sizeof Model::classes.letters;
    else
        return letters_in(Model::classes, Model::names);
}

} // namespace weights_format

/// The bytes of the weights file of a model of this type; at most, if it learns its classes at run time.
template <storable_model Model>
inline constexpr std::size_t saved_size = weights_format::size_without_text<Model> +
                                          weights_format::class_bytes(weights_format::most_letters<Model>());

} // namespace foregone
