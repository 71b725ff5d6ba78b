#pragma once

/// Rows as long as the inputs that are passed by value. A search holds a dozen at a time, so on a host the
/// long ones keep their numbers on the heap. Those cannot be part of a state, which outlives a slice. Nor
/// can they be the result of a `?:`, which g++ 12's evaluator destroys twice.

#include <foregone/kernels/local.hpp>
#include <foregone/math/vector.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone::proving {

template <class T, std::size_t Size>
class heap_row {
    vector<T, Size>* held_ = new vector<T, Size>{};

public:
    T* cells = held_->cells;

    constexpr heap_row() = default;
    constexpr heap_row(const heap_row& other) { *held_ = *other.held_; }
    constexpr heap_row& operator=(const heap_row& other) {
        if (this != &other) *held_ = *other.held_;
        return *this;
    }
    constexpr ~heap_row() { delete held_; }

    constexpr operator const vector<T, Size>&() const { return *held_; }
};

/// Either kind has `cells`, and can be read as a `vector`.
template <class T, std::size_t Size>
using local_row =
    std::conditional_t<sizeof(T) * Size <= kernels::largest_on_stack / 4, vector<T, Size>, heap_row<T, Size>>;

} // namespace foregone::proving
