#pragma once

#include <foregone/math/vector.hpp>
#include <foregone/prove/errors.hpp>

#include <cstddef>

namespace foregone {

enum class verdict { unknown, proved, refuted };

/// One run of the model.
template <class T, std::size_t Inputs, std::size_t Outputs>
struct witness {
    vector<T, Inputs> input{};
    vector<T, Outputs> output{};

    friend constexpr bool operator==(const witness&, const witness&) = default;
};

/// True only if the property is proved.
template <class T, std::size_t Inputs, std::size_t Outputs>
struct [[nodiscard]] proof {
    foregone::verdict verdict = foregone::verdict::unknown;
    proof_problem problem = proof_problem::none;
    std::size_t boxes = 0;

    /// If refuted, by how much the counterexample fails. If unknown, the most by which the bounds allow
    /// failure.
    double shortfall = 0;

    witness<T, Inputs, Outputs> counterexample{};
    witness<T, Inputs, Outputs> baseline{}; ///< For monotonicity, the lower input of the pair that fails.

    [[nodiscard]] constexpr bool proved() const { return verdict == foregone::verdict::proved; }
    [[nodiscard]] constexpr bool refuted() const { return verdict == foregone::verdict::refuted; }
    constexpr explicit operator bool() const { return proved(); }
    [[nodiscard]] constexpr const char* message() const { return message_of(problem); }

    friend constexpr bool operator==(const proof&, const proof&) = default;
};

} // namespace foregone
