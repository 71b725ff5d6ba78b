#pragma once

#include <foregone/math/vector.hpp>
#include <foregone/prove/search/branch_and_bound.hpp>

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
    [[nodiscard]] constexpr const char* message() const { return proving::message_for(problem); }

    friend constexpr bool operator==(const proof&, const proof&) = default;
};

namespace proving {

/// What the goals that end in a `proof` share.
template <class Model>
struct proof_goal {
    using scalar = typename enclosure<Model>::scalar;
    static constexpr std::size_t inputs = enclosure<Model>::inputs;
    static constexpr std::size_t outputs = enclosure<Model>::outputs;
    static constexpr std::size_t note_size = 1;
    using result = proof<scalar, inputs, outputs>;

    /// The property's margin in a box: what the bounds allow, and the least that running the model showed.
    struct note {
        double lowest;
        double seen;
    };

    struct findings {
        typename enclosure<Model>::state values;
        result answer;
    };

    enclosure<Model> model;

    constexpr explicit proof_goal(const Model& source) : model(source) {}

    /// A proof needs every box, in any order. So the order serves refutation: the nearest miss goes first.
    static constexpr double promise(const findings& /*at*/, note known) { return -known.seen; }
    static constexpr double looseness(const findings& /*at*/, note known) {
        return larger<double>(0, -known.lowest);
    }

    static constexpr void retire(findings& at, note known) {
        at.answer.shortfall = larger(at.answer.shortfall, -known.lowest);
    }

    static constexpr result conclude(const findings& at, proof_problem met, std::size_t boxes) {
        result answer = at.answer;
        answer.boxes = boxes;
        if (answer.refuted()) return answer;
        answer.problem = met;
        if (met == proof_problem::none) answer.verdict = verdict::proved;
        return answer;
    }
};

} // namespace proving
} // namespace foregone
