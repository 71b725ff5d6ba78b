// Step 7: escaping evaluation limits.
//
// A compiler gives up on a constant expression that runs too long: g++ after 262,144 turns of one loop, and
// Clang after 1,048,576 statements. But each `constexpr` variable is an expression of its own. So write the
// work so that it can stop and resume, and run it as a chain of variables.
//
// In the library: support/slicing.hpp.
#include <foregone/support/slicing.hpp>

#include <cstdint>
#include <cstdio>

namespace fg = foregone;

// A job has a state, and takes it about `budget` steps further. This one adds up the first squares.
struct sum_of_squares {
    std::int64_t count;

    struct state {
        std::int64_t last = 0;
        std::int64_t sum = 0;
    };

    [[nodiscard]] static constexpr state start() { return {}; }
    [[nodiscard]] constexpr bool done(const state& now) const { return now.last == count; }

    constexpr void advance(state& now, fg::steps budget) const {
        const std::int64_t turns = budget / 4 + 1;
        const std::int64_t end = turns < count - now.last ? now.last + turns : count;
        std::int64_t last = now.last, sum = now.sum; // locals are quicker to evaluate
        while (last < end) {
            ++last;
            const std::int64_t square = last * last;
            sum += square;
        }
        now = {last, sum};
    }
};

constexpr std::int64_t n = 270'000;
constexpr sum_of_squares work{n};

#ifdef IN_ONE_GO // Define this to meet the limit.
constexpr auto refused_by_the_compiler = fg::run_whole(work);
#endif

constexpr sum_of_squares::state one_slice_more(sum_of_squares::state now) {
    work.advance(now, 400'000);
    return now;
}

// Each instance of a variable template is a variable, with a fresh allowance. Once evaluated it is a
// constant, so reading it costs the next one nothing.
template <int Slices>
constexpr sum_of_squares::state after = one_slice_more(after<Slices - 1>);
template <>
constexpr sum_of_squares::state after<0> = sum_of_squares::start();

// `if constexpr` instantiates the next link only if it is needed.
template <int Slices = 0>
constexpr int slices_needed() {
    if constexpr (work.done(after<Slices>))
        return Slices;
    else
        return slices_needed<Slices + 1>();
}

constexpr int slices = slices_needed();
static_assert(slices == 3);
static_assert(after<slices>.sum == n * (n + 1) * (2 * n + 1) / 6);

// That search nests one instantiation for each slice, and compilers stop near 1000. The library's halves the
// range instead. It takes any `job`: this is all that angle brackets and round brackets differ in.
constexpr sum_of_squares short_work{1000};

static_assert(fg::job<sum_of_squares>);
static_assert(fg::run_sliced<short_work>.sum == 333'833'500);
static_assert(fg::run_whole(short_work).sum == 333'833'500);

int main() {
    const bool same = fg::run_whole(work).sum == after<slices>.sum;
    std::printf("%d slices in the compiler and one run on this machine %s\n", slices,
                same ? "agree" : "differ");
    return same ? 0 : 1;
}
