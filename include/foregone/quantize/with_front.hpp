#pragma once

/// `with_front` for an int8 model, which keeps the front in floating point.

#include <foregone/model/with_front.hpp>
#include <foregone/quantize/int8/front.hpp>
#include <foregone/quantize/int8/model.hpp>

#include <cstddef>

namespace foregone {

namespace detail {

template <class Front, class T, class Network, std::size_t... Periods>
int8_model<T, behind<Front, Network>, Periods...>
int8_model_behind(const int8_model<T, Network, Periods...>&);

} // namespace detail

template <class Input, class... Entries, quantized_model Model>
    requires(!has_front<Model>)
[[nodiscard]] constexpr auto with_front(const Model& model) {
    if constexpr (constexpr auto mistake = detail::joining_mistake<Model, Input, Entries...>();
                  a_mistake<decltype(mistake)>) {
        return refuse(mistake);
    } else {
        using whole =
            decltype(detail::int8_model_behind<basic_network<typename Model::scalar, Input, Entries...>>(
                model));
        return detail::with_output_names_of(
            model, whole{{{{model.input_codings}, model.output_codings, {model.core}}}});
    }
}

} // namespace foregone
