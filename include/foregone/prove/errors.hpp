#pragma once

namespace foregone {

/// Why a proof failed, or bounds are looser than was asked.
enum class proof_problem {
    none,
    budget,       ///< More boxes might do.
    rounding,     ///< The question is too close for the rounding errors, however small the boxes.
    depth,        ///< A box was still open after too many splits in a row, as happens with many inputs.
    overflow,     ///< A value may overflow, or a weight or an end of the box is not finite.
    inverted_box, ///< A low end is above its high end, or is NaN.
    bad_property, ///< It names a class or input that the model lacks, or has a NaN or a negative tolerance.
    refuted,      ///< There is a counterexample.
};

namespace proving {

constexpr const char* message_for(proof_problem problem) {
    switch (problem) {
    case proof_problem::budget: return "the budget ran out";
    case proof_problem::rounding: return "too close to call for the rounding errors";
    case proof_problem::depth: return "splitting does not close the gap";
    case proof_problem::overflow: return "a value may overflow, or a weight or the box is not finite";
    case proof_problem::inverted_box: return "the box is inverted or NaN";
    case proof_problem::bad_property: return "the property does not fit the model";
    case proof_problem::refuted: return "the model fails the property at the counterexample";
    default: return "no problem";
    }
}

} // namespace proving
} // namespace foregone
