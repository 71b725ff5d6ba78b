#pragma once

/// Overloads of `train` that match only wrong calls. Without them the compiler would list every overload that
/// does not match, and then fail again wherever the model is used.

#include <foregone/support/refusal.hpp>
#include <foregone/train/errors/mistakes.hpp>

namespace foregone {

/// No pack takes both types and values, so a type has an overload for each of the first three places.
template <class Net, const auto& Data, class Option, class... Others>
constexpr refused train() {
    return refuse(error<option_lacks_braces<Option>>);
}

template <class Net, const auto& Data, class Option, auto Second, auto... Others>
constexpr refused train() {
    return refuse(error<option_lacks_braces<Option>>);
}

template <class Net, const auto& Data, auto First, class Option, auto... Others>
constexpr refused train() {
    return refuse(error<option_lacks_braces<Option>>);
}

template <class Net, const auto& Data, auto First, auto Second, class Option, auto... Others>
constexpr refused train() {
    return refuse(error<option_lacks_braces<Option>>);
}

template <const auto& Data, class Net, auto... Options>
constexpr refused train() {
    return refuse(error<network_comes_first<Net>>);
}

template <class Net, const auto& Data, auto... Options, class Option>
constexpr refused train(const Option&, const auto&...) {
    return refuse(error<brackets_are_mixed<Option>>);
}

} // namespace foregone
