#pragma once

/// The one compile error that a failed proof becomes.

#include <foregone/prove/errors.hpp>
#include <foregone/prove/proof.hpp>
#include <foregone/support/real.hpp>
#include <foregone/support/refusal.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace foregone {

/// A `proof` that the compiler found. Reading it is harmless, but testing it as a `bool` is an error unless
/// it is proved: the error says what a failed `static_assert` could not. It is a nested class, so that
/// argument-dependent lookup on it does not look into `Error`, and set it off.
template <class Proof, class Error>
struct reported {
    struct type : Proof {
        constexpr explicit operator bool() const {
            refuse(error<Error>);
            return true;
        }
    };
};

namespace proving {

template <template <real...> class Label, auto Values, std::size_t... I>
Label<real{static_cast<double>(Values.cells[I])}...>* label_each(std::index_sequence<I...>);

template <template <real...> class Label, auto Values>
using labelled =
    std::remove_pointer_t<decltype(label_each<Label, Values>(std::make_index_sequence<Values.size()>{}))>;

/// A failure of monotonicity is a pair of runs.
template <const auto& Proof, bool IsPair>
constexpr auto report() {
    using found = std::remove_cvref_t<decltype(Proof)>;
    if constexpr (Proof.proved()) {
        return Proof;
    } else if constexpr (Proof.refuted()) {
        using input = labelled<at_input, Proof.counterexample.input>;
        using output = labelled<gives_output, Proof.counterexample.output>;
        using amount = fails_by<real{Proof.shortfall}>;
        using pair = problem<proof_problem::refuted, labelled<at_input, Proof.baseline.input>,
                             labelled<gives_output, Proof.baseline.output>, input, output, amount>;
        return typename reported<
            found,
            std::conditional_t<IsPair, pair, problem<proof_problem::refuted, input, output, amount>>>::type{
            Proof};
    } else if constexpr (Proof.problem <= proof_problem::depth) {
        using facts = problem<Proof.problem, may_fail_by<real{Proof.shortfall}>, after_boxes<Proof.boxes>>;
        return typename reported<found, facts>::type{Proof};
    } else {
        return typename reported<found, problem<Proof.problem>>::type{Proof};
    }
}

} // namespace proving
} // namespace foregone
