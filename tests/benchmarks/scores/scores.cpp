/// How often detectors raise the alarm, in float, int8 and integers, and how long AUC takes.

#include <foregone/host.hpp>

#include "../../anomaly/synthetic.hpp"

#include <cstdint>
#include <cstdio>
#include <ctime>
#include <vector>

namespace fg = foregone;

namespace {

using net = fg::network<fg::input<5>, fg::dense<2>, fg::dense<5>>;
using figures = fg::vector<double, 3>;

template <class Row>
auto view_of(const std::vector<Row>& rows) {
    return fg::data_view{rows.data(), rows.size()};
}

/// Gives a function that applies a metric to the three forms of one detector.
auto detectors(const auto& training, const auto& normal, double rate, fg::scales per_unit) {
    const auto in_float = fg::make_detector(fg::train<net>(training).model, normal, fg::false_alarms{rate});
    const auto in_int8 = fg::quantize(in_float, normal);
    return [=, in_integers = fg::integer_only(in_int8, per_unit)](const auto& metric) {
        return figures{metric(in_float), metric(in_int8), metric(in_integers, per_unit)};
    };
}

auto alarms_on(const auto& data) {
    return [data](const auto& detector, auto... scales) { return fg::alarm_rate(detector, data, scales...); };
}

void show(const char* what, const figures& found) {
    std::printf("| %s | %.4f | %.4f | %.4f |\n", what, found[0], found[1], found[2]);
}

void measure_pump() {
    constexpr std::uint64_t trials = 400;
    const pump::readings deviations{100, 12'700, 0.5, 0.14, 5};
    std::vector<pump::row> training(999), normal(999), fresh(3000);
    figures rates[3]{};
    for (std::uint64_t trial = 0; trial < trials; ++trial) {
        pump::fill(training, fg::seed{3 * trial});
        pump::fill(normal, fg::seed{3 * trial + 1});
        pump::fill(fresh, fg::seed{3 * trial + 2});
        const auto each = detectors(view_of(training), view_of(normal), 0.01, {.inputs = 1000});
        for (figures& rate : rates) {
            const figures found = each(alarms_on(view_of(fresh)));
            for (std::size_t form = 0; form < 3; ++form) rate[form] += found[form] / trials;
            for (std::size_t r = 0; r < fresh.size(); ++r) fresh[r].inputs[r % 5] += deviations[r % 5] / 4;
        }
    }
    show("pump: false alarms on fresh rows, for a stated 0.01 on 999 rows; the mean of 400 logs", rates[0]);
    show("pump: alarms with one reading off by 0.25 of its standard deviation", rates[1]);
    show("pump: by 0.5", rates[2]);
}

void measure_ai4i(const char* file) {
    const auto all = fg::host::read_csv<net>(
        file, "Machine failure", fg::inputs_from{fg::nth{4}, fg::nth{5}, fg::nth{6}, fg::nth{7}, fg::nth{8}});
    std::vector<fg::example<double, 5, 1>> labelled(all.size());
    std::vector<pump::row> normal(all.size()), halved(all.size()), fresh(all.size());
    const auto parts = fg::split(all, labelled, fg::every_nth{5});
    const auto halves = fg::split(fg::normal_rows(parts.train, normal, 0), halved, fg::every_nth{2});
    const auto each = detectors(halves.train, halves.test, 0.05, {.inputs = 10, .outputs = 1e6});
    show("AI4I: false alarms, for a stated 0.05", each(alarms_on(fg::normal_rows(parts.test, fresh, 0))));
    show("AI4I: recall", each([&](const auto& detector, auto... scales) {
             return fg::recall(detector, parts.test, scales...);
         }));
    show("AI4I: AUC", each([&](const auto& detector, auto... scales) {
             return fg::auc(detector, parts.test, scales...);
         }));
}

void time_auc(std::size_t count) {
    const fg::network<fg::input<1>, fg::dense<1>> copier{fg::inputs_by_units({{1}}, {0})};
    fg::random_source random{fg::seed{1}};
    std::vector<fg::example<double, 1, 1>> rows(count);
    for (auto& row : rows) row = {{random.uniform(0.0, 1.0)}, {random.below(2) == 0 ? 0.0 : 1.0}};
    const std::clock_t start = std::clock();
    const double area = fg::auc(copier, view_of(rows));
    std::printf("AUC %.3f of %zu rows in %.2f s\n", area, count,
                static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
}

} // namespace

int main(int count, char** arguments) {
    measure_pump();
    if (count > 1) measure_ai4i(arguments[1]);
    time_auc(1'000'000);
    time_auc(10'000'000);
}
