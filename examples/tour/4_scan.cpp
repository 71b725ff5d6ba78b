// Step 4: a scan for the trace.
//
// A fold forgets all but its last result. A scan takes the same arguments and keeps every one, in a tuple
// whose types the compiler works out.
//
// In the library: model/trace.hpp.
#include <foregone/model.hpp>
#include <foregone/model/trace.hpp>

#include <boost/hana/back.hpp>
#include <boost/hana/fold_left.hpp>
#include <boost/hana/for_each.hpp>
#include <boost/hana/scan_left.hpp>
#include <boost/hana/tuple.hpp>

#include <cstdio>
#include <type_traits>

namespace fg = foregone;
namespace hana = boost::hana;

// |a − b|, in three layers.
constexpr auto differences = [](fg::vector<int, 2> x) { return fg::vector{x[0] - x[1], x[1] - x[0]}; };
constexpr auto relu = [](fg::vector<int, 2> z) {
    return fg::vector{z[0] < 0 ? 0 : z[0], z[1] < 0 ? 0 : z[1]};
};
constexpr auto total = [](fg::vector<int, 2> a) { return fg::vector{a[0] + a[1]}; };

constexpr auto layers = hana::make_tuple(differences, relu, total);
constexpr auto through = [](const auto& x, const auto& layer) { return layer(x); };

constexpr auto trace = hana::scan_left(layers, fg::vector{2, 7}, through);

// The inputs come first, and then what each layer made.
using two = fg::vector<int, 2>;
static_assert(std::is_same_v<decltype(trace), const hana::tuple<two, two, two, fg::vector<int, 1>>>);

// An index decides the type of the result, so it has to be a template argument.
static_assert(hana::at_c<1>(trace) == fg::vector{-5, 5});
static_assert(hana::at_c<2>(trace) == fg::vector{0, 5});
static_assert(hana::back(trace) == hana::fold_left(layers, fg::vector{2, 7}, through));

// The library's trace is such a tuple too, with two rows for each layer: z before the activation, and a after
// it. An observer of the ordinary forward pass fills it in.
constexpr fg::network<fg::input<2>, fg::dense<2, fg::relu>, fg::dense<1>> distance{
    fg::units_by_inputs({{1, -1}, {-1, 1}}, {0, 0}), fg::units_by_inputs({{1, 1}}, {0})};
constexpr auto traced = fg::trace(distance, {2, 7});

static_assert(traced.written_layer<0>().z == fg::cast<float>(hana::at_c<1>(trace)));
static_assert(traced.written_layer<0>().a == fg::cast<float>(hana::at_c<2>(trace)));
static_assert(traced.output() == fg::vector{5.F});

int main() {
    hana::for_each(trace, [](const auto& row) {
        for (const int cell : row) std::printf("%3d", cell);
        std::printf("\n");
    });
}
