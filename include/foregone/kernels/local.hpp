#pragma once

/// Local variables of any size. A host has a heap and a small stack, so there the large ones go on the heap.
/// On a chip all are ordinary variables.

#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>

namespace foregone::kernels {

#if __STDC_HOSTED__ && (defined(__unix__) || defined(__APPLE__) || defined(_WIN32))
inline constexpr bool on_host = true;
#else
inline constexpr bool on_host = false;
#endif

inline constexpr std::size_t largest_on_stack = on_host ? 32'768 : SIZE_MAX, cache_line = on_host ? 64 : 1;

template <class T>
inline constexpr bool fits_stack = sizeof(T) <= largest_on_stack;

/// An array of some size starts a cache line, so that no SIMD register of it straddles two.
template <class T>
inline constexpr std::size_t alignment_for = sizeof(T) >= 8 * cache_line && cache_line > alignof(T)
                                                 ? cache_line
                                                 : alignof(T);

template <class T>
class on_heap {
    struct alignas(alignment_for<T>) holder {
        T value;
    };
    holder* held_;

public:
    constexpr on_heap() : held_(new holder) {}
    constexpr explicit on_heap(const auto& make) : held_(new holder{make()}) {}
    on_heap(const on_heap&) = delete;
    on_heap& operator=(const on_heap&) = delete;
    constexpr ~on_heap() { delete held_; }

    constexpr operator T&() { return held_->value; }
};

/// `local<T> storage; T& variable = storage;` is `T variable;`.
template <class T>
using local = std::conditional_t<fits_stack<T>, T, on_heap<T>>;

/// An array whose length is known only at run time. Up to `OnStack` elements lie in the object. For more, a
/// host takes the heap if it `MayGrow`, and otherwise the array is shorter than wanted.
template <class T, std::size_t OnStack, bool MayGrow>
class local_array {
    static constexpr bool grows = MayGrow && largest_on_stack < SIZE_MAX;

    T fixed_[OnStack];

public:
    T* cells = fixed_;
    std::size_t size;

    constexpr explicit local_array(std::size_t wanted) : size(grows || wanted < OnStack ? wanted : OnStack) {
        if constexpr (grows)
            if (size > OnStack) cells = new T[size];
    }
    local_array(const local_array&) = delete;
    local_array& operator=(const local_array&) = delete;
    constexpr ~local_array() {
        if constexpr (grows)
            if (size > OnStack) delete[] cells;
    }
};

/// A `local` whose value is `make()`.
template <class Make, class T = std::invoke_result_t<Make>>
constexpr local<T> make_local(const Make& make) {
    if constexpr (fits_stack<T>)
        return make();
    else
        return on_heap<T>{make};
}

/// `target = make()`, without a large temporary. `make` must not read `target`.
template <class T>
constexpr void rebuild(T& target, const auto& make) {
    if (fits_stack<T> || __builtin_is_constant_evaluated()) {
        [&] { target = make(); }(); // The temporary is in the lambda's frame.
    } else if constexpr (!fits_stack<T>) {
        target.~T();
        ::new (static_cast<void*>(&target)) T(make());
    }
}

/// `target = {}`, likewise.
template <class T>
constexpr void reset(T& target) {
    if constexpr (fits_stack<T>)
        target = {};
    else
        rebuild(target, [] { return T{}; });
}

} // namespace foregone::kernels
