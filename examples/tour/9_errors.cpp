// Step 9: readable errors.
//
// A `static_assert` has a fixed text, but a compiler also prints the arguments of the template that holds it.
// So the facts travel as types. Compile this with -DTYPO or -DTOO_HEAVY to see.
//
// In the library: support/refusal.hpp and math/check.hpp.
#include <foregone/math/check.hpp>
#include <foregone/support/refusal.hpp>

#include <cstddef>
#include <cstdio>

namespace fg = foregone;

// A label is only ever printed, so it needs no definition.
template <std::size_t>
struct at_column;

// `never` is false, but depends on the arguments, so the assertion waits until the class is instantiated.
template <class... Facts>
struct not_a_digit {
    static_assert(fg::never<Facts...>, "write the number in digits only");
};

// The parser does not fail. It gives a status, which serves at run time too.
struct reading {
    int value = 0;
    std::size_t bad_column = 0; // counting from 1
};

constexpr reading read_number(const char* text) {
    reading read;
    for (std::size_t i = 0; text[i] != 0; ++i) {
        if (text[i] < '0' || text[i] > '9') return {0, i + 1};
        read.value = 10 * read.value + (text[i] - '0');
    }
    return read;
}

// With angle brackets, a bad status becomes a type. `error` is a null pointer to it. Looking for `refuse` in
// that type's namespaces completes it, which fires the assertion and still leaves this function valid.
template <const auto& Text>
constexpr auto read_number() {
    using fg::refuse;
    if constexpr (constexpr reading read = read_number(Text); read.bad_column > 0)
        return refuse(fg::error<not_a_digit<at_column<read.bad_column>>>);
    else
        return read.value;
}

constexpr char grams[] = "1250";
static_assert(read_number<grams>() == 1250);
static_assert(read_number("12S0").bad_column == 3);

// What `refuse` gives passes every check. So one mistake is one error, whatever is built on it.
static_assert(fg::refused{} > 1000 && fg::refused{} < 10);

#ifdef TYPO
// expect: in digits only
// expect: at_column<3>
constexpr char mistyped[] = "12S0";
constexpr auto weight = read_number<mistyped>();
static_assert(weight > 1000);
static_assert(weight < 2000);
#endif

// `check_near` shows floating-point values in the same way.
static_assert(fg::check_near<read_number<grams>(), 1200, 100.0>());

#ifdef TOO_HEAVY
// expect: actual<[^>]*1.25.*expected<[^>]*1.2.*off_by<[^>]*5
static_assert(fg::check_near<read_number<grams>(), 1200, 10.0>());
#endif

int main() { std::printf("\"12S0\" goes wrong in column %zu\n", read_number("12S0").bad_column); }
