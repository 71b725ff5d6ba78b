#pragma once

/// Loading what was made of a network, from the network's type alone.

#include <foregone/anomaly/detector.hpp>
#include <foregone/io/load.hpp>
#include <foregone/layers/one_hot.hpp>
#include <foregone/quantize/integer_only.hpp>
#include <foregone/quantize/quantize.hpp>
#include <foregone/train/trained.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace foregone {

namespace weights_format {

template <const auto& File>
constexpr std::uint32_t kind_in() {
    return byte_count(File) < 4 * layers_at ? 0 : word_at(File, scalar_at);
}

inline constexpr categories one_category{0, ""};

/// The categories in the record of a file's first layer, if it has any. The file need not have been verified.
template <class Bytes, const auto& Any = one_category>
constexpr category_table categories_in(const Bytes& bytes, std::size_t size) {
    using sample = one_hot_layer<float, 1, fitted_categories<Any>()>;
    constexpr std::size_t list_words = 3, count_at = layers_at + record_words<sample> - list_words;
    category_table found;
    bool same = size / 4 > count_at;
    put_record<sample>([&, at = std::size_t{layers_at}](std::uint32_t word) mutable {
        same = same && (at < layers_at + shape_words || at >= count_at || word_at(bytes, at) == word);
        ++at;
    });
    const std::size_t count = same ? word_at(bytes, count_at) % (most_classes + 1) : 0;
    for (std::size_t first = 4 * (count_at + 1 + count), at = 0;
         found.count < count && first + at < size && at < most_class_letters; ++at) {
        found.letters[at] = static_cast<char>(bytes[first + at]);
        if (found.letters[at] != 0) continue;
        found.inputs[found.count] = static_cast<std::uint16_t>(word_at(bytes, count_at + 1 + found.count));
        found.starts[++found.count] = static_cast<std::uint16_t>(at + 1);
    }
    return found;
}

template <const auto& File>
inline constexpr category_table categories_of_file = categories_in(File, byte_count(File));

/// What training made of `Net` on data with the categories in the file.
template <class Net, const auto& File>
using trained_as_in = trained<with_categories<Net, fitted_categories<categories_of_file<File>>()>>;

/// Of the types that can be made of a float `Model`, the one of this kind. Only that one is instantiated.
template <class Model, std::uint32_t Kind>
constexpr auto made_of() {
    if constexpr (Kind > detector_mark)
        return std::type_identity<
            detector_for<typename decltype(made_of<Model, Kind % detector_mark>())::type>>{};
    else if constexpr (Kind == int8_kind<typename Model::scalar>)
        return std::type_identity<int8_model_for<Model>>{};
    else if constexpr (Kind == integer_kind)
        return std::type_identity<integer_model_for<int8_model_for<Model>>>{};
    else
        return std::type_identity<Model>{};
}

} // namespace weights_format

/// The model in a file, with its names: what `train<Net>` made, or what `quantize`, `integer_only` or
/// `make_detector` made of that.
template <class Net, const auto& File>
[[nodiscard]] constexpr auto load_trained() {
    namespace format = weights_format;
    if constexpr (any_refused<Net, decltype(File)> || !float_network<Net> || !embedded_file<File>)
        return load<Net, File>();
    else
        return load<typename decltype(format::made_of<format::trained_as_in<Net, File>,
                                                      format::kind_in<File>()>())::type,
                    File>();
}

} // namespace foregone
