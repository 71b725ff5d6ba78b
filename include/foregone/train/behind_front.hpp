#pragma once

/// A model with a costly front is trained as its body, on the rows of data/body_rows.hpp. This turns the
/// arguments of `train` into those for the body, and its result back.

#include <foregone/data/compiled_body_rows.hpp>
#include <foregone/metrics/status.hpp>
#include <foregone/model/front.hpp>
#include <foregone/support/options.hpp>
#include <foregone/train/options/kinds.hpp>
#include <foregone/train/setup/start.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace foregone::detail {

template <class Start>
concept trains_body = has_costly_front<model_from<std::remove_cvref_t<Start>>>;

template <class Start>
using front_from = front_of<model_from<std::remove_cvref_t<Start>>>;

template <class Net>
constexpr from_scratch<body_of<Net>> body_start(from_scratch<Net> /*start*/) {
    return {};
}
constexpr auto body_start(const float_network auto& model) { return named_body(model); }

template <const auto& Start>
inline constexpr auto stored_body_start = body_start(Start);

/// Validation rows go through the front too.
template <class Front, auto Option>
constexpr auto compiled_body_option() {
    if constexpr (any_early_stopping::includes<std::remove_cv_t<decltype(Option)>>)
        return early_stopping{stored_body_rows<Front, *Option.validation>, Option.patience};
    else
        return Option;
}

/// The same for round brackets. It holds the rows, so it must live as long as the call.
template <class Front, class Option>
struct body_option {
    const Option& option;

    constexpr explicit body_option(const Option& given) : option(given) {}
};

template <class Front, class Data>
struct body_option<Front, early_stopping<Data>> {
    body_cache<Front, Data> rows;
    early_stopping<decltype(rows.data)> option;

    constexpr explicit body_option(const early_stopping<Data>& given)
        : rows(*given.validation), option(rows.data, given.patience) {}
};

template <float_network Model, class Body>
constexpr void set_body(Model& model, const Body& body) {
    [&]<std::size_t... I>(std::index_sequence<I...>) {
        [[maybe_unused]] const bool in_order[] = {
            (model.template layer<front_depth<Model> + I>() = body.template layer<I>(), true)...};
    }(std::make_index_sequence<Body::depth>{});
}

/// The `Model` of which a job has trained all, or the body.
template <float_network Model, class Trained>
constexpr Model whole_model(const Trained& trained) {
    if constexpr (std::is_same_v<Model, Trained>) {
        return trained;
    } else {
        Model model;
        set_body(model, trained);
        return model;
    }
}

} // namespace foregone::detail
