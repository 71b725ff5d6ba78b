#pragma once

#include <foregone/kernels/row_view.hpp>
#include <foregone/kernels/unflushed.hpp>
#include <foregone/support/packs.hpp>
#include <foregone/support/refusal.hpp>

#include <concepts>
#include <cstddef>
#include <type_traits>

namespace foregone {

template <class... Facts>
struct wrong_number_of_values {
    static_assert(never<Facts...>, "foregone: wrong number of values; give exactly the expected count");
};

/// `Size` numbers. As with `std::array`, `vector<T, N> v{}` is zero and `vector<T, N> v` is uninitialised;
/// unlike there, a literal with too few values does not compile.
template <class T, std::size_t Size>
struct vector {
    using value_type = T;
    static constexpr std::size_t extent = Size;

    T cells[Size];

    vector() = default;

    template <class... Values>
        requires(sizeof...(Values) > 0 && detail::all_true<std::is_arithmetic_v<Values>...>)
    constexpr explicit(sizeof...(Values) == 1 && Size != 1) vector(Values... values) : cells{} {
        if constexpr (sizeof...(Values) == Size) {
            const T given[] = {static_cast<T>(values)...};
            for (std::size_t i = 0; i < Size; ++i) cells[i] = given[i];
        } else {
            refuse(error<wrong_number_of_values<expected_count<Size>, given_count<sizeof...(Values)>>>);
        }
    }

    [[nodiscard]] constexpr T& operator[](std::size_t i) { return cells[i]; }
    [[nodiscard]] constexpr const T& operator[](std::size_t i) const { return cells[i]; }

    [[nodiscard]] static constexpr std::size_t size() { return Size; }
    [[nodiscard]] constexpr T* data() { return cells; }
    [[nodiscard]] constexpr const T* data() const { return cells; }
    [[nodiscard]] constexpr T* begin() { return cells; }
    [[nodiscard]] constexpr const T* begin() const { return cells; }
    [[nodiscard]] constexpr T* end() { return cells + Size; }
    [[nodiscard]] constexpr const T* end() const { return cells + Size; }

    friend constexpr bool operator==(const vector& left, const vector& right) {
        for (std::size_t i = 0; i < Size; ++i)
            if (FOREGONE_UNFLUSHED(left.cells[i]) != right.cells[i]) return false;
        return true;
    }
};

template <class... Values>
    requires detail::all_true<std::is_arithmetic_v<Values>...>
vector(Values...) -> vector<typename detail::common_number<Values...>::type, sizeof...(Values)>;

/// The position of the first largest value: a classifier's answer.
template <class T, std::size_t Size>
[[nodiscard]] constexpr std::size_t argmax(const vector<T, Size>& values) {
    std::size_t best = 0;
    for (std::size_t i = 1; i < Size; ++i)
        if (values.cells[i] > values.cells[best]) best = i;
    return best;
}

/// The classes that so many outputs stand for. Two may share one sigmoid.
constexpr std::size_t classes_for(std::size_t outputs) { return outputs == 1 ? 2 : outputs; }

/// The class that a classifier's outputs stand for. A single output means the second class above 0.5.
template <class T, std::size_t Outputs>
[[nodiscard]] constexpr std::size_t predicted_class(const vector<T, Outputs>& outputs) {
    return Outputs > 1 ? argmax(outputs) : outputs[0] > T(0.5) ? 1 : 0;
}

/// The same numbers in another scalar type.
template <class To, class From, std::size_t Size>
[[nodiscard]] constexpr vector<To, Size> cast(const vector<From, Size>& values) {
    vector<To, Size> result;
    for (std::size_t i = 0; i < Size; ++i) result.cells[i] = static_cast<To>(values.cells[i]);
    return result;
}

} // namespace foregone
