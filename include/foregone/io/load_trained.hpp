#pragma once

/// Loading what was made of a network, from the network's type alone.

#include <foregone/io/load.hpp>
#include <foregone/quantize/integer_only.hpp>
#include <foregone/quantize/quantize.hpp>
#include <foregone/train/trained.hpp>

#include <cstdint>

namespace foregone {

namespace weights_format {

template <const auto& File>
constexpr std::uint32_t kind_in() {
    return byte_count(File) < 4 * layers_at ? 0 : word_at(File, scalar_at);
}

} // namespace weights_format

/// The model in a file, with its names: what `train<Net>` made, or `quantize` or `integer_only` of that.
template <class Net, const auto& File>
[[nodiscard]] constexpr auto load_trained() {
    namespace format = weights_format;
    if constexpr (any_refused<Net, decltype(File)> || !float_network<Net>)
        return load<Net, File>();
    else if constexpr (format::kind_in<File>() == format::int8_kind<typename Net::scalar>)
        return load<int8_model_for<trained<Net>>, File>();
    else if constexpr (format::kind_in<File>() == format::integer_kind)
        return load<integer_model_for<int8_model_for<trained<Net>>>, File>();
    else
        return load<trained<Net>, File>();
}

} // namespace foregone
