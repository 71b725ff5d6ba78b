#pragma once

/// How one mistake becomes one short compile error.
///
/// A feature that finds bad input instantiates a class template which holds a `static_assert`, and takes the
/// facts as arguments, so that the compiler prints them:
///
///     FOREGONE_MISTAKE(too_wide, "what to change");
///     return refuse(error<too_wide<in_layer<2>, given_count<70'000>>>);
///
/// The `refused` that it returns stands in for the result, and everything downstream accepts it silently.

#include <foregone/support/messages.hpp>
#include <foregone/support/packs.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

/// False, but only once the template around it is instantiated.
template <class... Facts>
inline constexpr bool never = false;

/// Labels for the numbers in an error.
template <std::size_t Count>
struct expected_count;
template <std::size_t Count>
struct given_count;
template <std::size_t Index> // as in model.written_layer<Index>()
struct in_layer;

/// The result of a call whose error has been reported. It can be called, indexed, converted, computed with
/// and compared, and passes every check, so that no second error follows from the first.
struct refused {
    /// What programs ask of a model.
    static const refused classes, parameter_count, weight_bytes, scratch_bytes, multiply_accumulates, score,
        anomalous;

    template <class... Arguments>
    constexpr refused operator()(const Arguments&...) const {
        return {};
    }
    template <std::size_t Size>
    constexpr refused operator()(const double (&)[Size]) const {
        return {};
    }
    constexpr refused operator[](std::size_t) const { return {}; }
    [[nodiscard]] static constexpr refused size() { return {}; }
    [[nodiscard]] static constexpr refused class_name(refused) { return {}; }
    [[nodiscard]] static constexpr const char* data() { return ""; }

    template <class Number>
        requires std::is_arithmetic_v<Number>
    constexpr operator Number() const {
        return Number{1};
    }

    // Friends that are defined here are found only where an operand is `refused`.
    // clang-format off
    friend constexpr refused operator+(const auto&, const auto&) { return {}; }
    friend constexpr refused operator-(const auto&, const auto&) { return {}; }
    friend constexpr refused operator*(const auto&, const auto&) { return {}; }
    friend constexpr refused operator/(const auto&, const auto&) { return {}; }
    friend constexpr bool operator==(const auto&, const auto&) { return true; }
    friend constexpr bool operator<(const auto&, const auto&) { return true; }
    friend constexpr bool operator>(const auto&, const auto&) { return true; }
    friend constexpr bool operator<=(const auto&, const auto&) { return true; }
    friend constexpr bool operator>=(const auto&, const auto&) { return true; }
    // clang-format on
};

inline constexpr refused refused::classes{}, refused::parameter_count{}, refused::weight_bytes{},
    refused::scratch_bytes{}, refused::multiply_accumulates{}, refused::score{}, refused::anomalous{};

constexpr refused argmax(refused) { return {}; }
constexpr refused predicted_class(refused) { return {}; }

/// Whether an argument is the remains of an earlier error.
template <class... Arguments>
concept any_refused = detail::any_true<std::is_same_v<std::remove_cvref_t<Arguments>, refused>...>;

template <class Error>
inline constexpr const Error* error = nullptr;

/// A search for a mistake gives an `error` for its caller to `refuse`, or else `nullptr` or `error<void>`.
/// `error<refused>` stands for one that has been reported already.
template <class Found>
concept a_mistake = !std::is_null_pointer_v<Found> && !std::is_void_v<std::remove_pointer_t<Found>>;

/// Reports an error, when called unqualified. Argument-dependent lookup completes the type, which fires its
/// assertion and leaves the caller valid. Any direct use of it would make Clang add a second error, that the
/// caller is no constant expression.
template <class Error>
constexpr refused refuse(const Error*) {
    return {};
}

/// Mistakes can be searched for as types too, with `void` for none: a list of `unless<condition, mistake>`
/// reads as a list of rules.
template <bool Holds, class Mistake>
using unless = std::conditional_t<Holds, void, Mistake>;

namespace detail {

template <class Mistake, class... Others>
struct first_mistake : std::type_identity<Mistake> {};
template <class Next, class... Others>
struct first_mistake<void, Next, Others...> : first_mistake<Next, Others...> {};

} // namespace detail

template <class... Mistakes>
using first_mistake_of = typename detail::first_mistake<Mistakes...>::type;

/// A model whose wrong description has been reported.
template <class Model>
concept ill_formed = requires { requires !Model::well_formed; };

FOREGONE_MISTAKE(call_lacks_brackets,
                 "this argument is a function; end the call that should have made it with (), "
                 "as in read_csv<...>() or train<...>()");
FOREGONE_MISTAKE(not_constexpr,
                 "declare this model or data set constexpr; if it is known only at run time, pass "
                 "it in round brackets");

namespace detail {

constexpr bool takes_copy(auto) { return true; }

} // namespace detail

/// Whether the compiler knows a variable's value: only then can a template argument depend on a copy of it.
template <const auto& Variable>
concept known_to_compiler = requires { typename std::bool_constant<detail::takes_copy(Variable)>; };

/// The `error` for what can be wrong with any variable that is passed in angle brackets, or `nullptr`.
template <const auto& Variable>
constexpr auto argument_mistake() {
    using given = std::remove_cvref_t<decltype(Variable)>;
    if constexpr (any_refused<given>)
        return error<refused>;
    else if constexpr (std::is_function_v<std::remove_pointer_t<given>>)
        return error<call_lacks_brackets<given>>;
    else if constexpr (!known_to_compiler<Variable>)
        return error<not_constexpr<given>>;
    else
        return nullptr;
}

} // namespace foregone
