#pragma once

/// How much of a job the compiler can afford. g++ keeps every intermediate value, so memory runs out first.

#include <foregone/model/compiler_memory.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone::detail {

struct workload {
    steps work = 0;
    std::int64_t products = 0; ///< in the folds of dense layers, where they take far more memory than steps

    friend constexpr workload operator+(workload a, workload b) {
        return {a.work + b.work, a.products + b.products};
    }
    friend constexpr workload operator*(std::int64_t times, workload each) {
        return {times * each.work, times * each.products};
    }

    [[nodiscard]] constexpr std::size_t millions() const {
        return static_cast<std::size_t>(work / 1'000'000);
    }

    /// The most work of this mix within the limit on memory. g++ 12 was measured to keep up to 80 bytes a
    /// step, and 150 more for a product.
    [[nodiscard]] constexpr work_limit limit() const {
        return {static_cast<std::size_t>(steps{memory_limit_megabytes} * (work + 1) /
                                         (80 * (work + 1) + 150 * products))};
    }

    /// A limit that the caller gives replaces that.
    [[nodiscard]] static constexpr work_limit limit(work_limit given) { return given; }
};

/// The error for a job that passes its limit, or `nullptr`.
template <template <class...> class Error, workload Job, work_limit... Given>
constexpr auto workload_mistake() {
    if constexpr (constexpr std::size_t most = Job.limit(Given...).millions; Job.millions() >= most)
        return error<Error<estimated_millions_of_steps<Job.millions() + 1>, limit_in_millions<most>>>;
    else
        return nullptr;
}

} // namespace foregone::detail
