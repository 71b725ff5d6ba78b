#pragma once

/// What the stream of an integer-only model gives. Rounding can make outputs equal: with the default scales,
/// probabilities below a half are all 0. So the class that `classify` finds before rounding comes with them.

#include <foregone/math/vector.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

namespace foregone {

template <class Outputs>
struct classified : Outputs {
    std::size_t class_number = 0;
};

template <class Outputs>
[[nodiscard]] constexpr std::size_t predicted_class(const classified<Outputs>& outputs) {
    return outputs.class_number;
}

template <class Outputs>
[[nodiscard]] constexpr std::size_t argmax(const classified<Outputs>& outputs) {
    return Outputs::extent > 1 ? outputs.class_number : 0;
}

namespace detail {

template <class Model,
          class Outputs = decltype(std::declval<const Model&>()(vector<std::int32_t, Model::inputs>{}))>
constexpr classified<Outputs> classified_outputs(const Model& model, const auto& codes) {
    return {Outputs{model.decode(codes)}, model.class_of(codes)};
}

} // namespace detail

} // namespace foregone
