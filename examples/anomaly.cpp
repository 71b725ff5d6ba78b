/// A detector for a fan that has never failed yet. The compiler learns from a synthetic log how current and
/// air flow go with speed, and the program then meets readings that are each in their usual range, but do not
/// go together.

#include <foregone/foregone.hpp>

#include <cstdio>

namespace fg = foregone;

// A real log comes from `fg::read_csv<fan_csv>()`, which with no target makes the inputs the targets.
constexpr auto running = [] {
    fg::dataset<double, 400, 3, 3> log{};
    fg::random_source random{fg::seed{1}};
    for (auto& row : log.rows) {
        const double rpm = random.uniform(900.0, 2700.0);
        row.inputs = row.targets = {rpm, 0.1 + rpm / 3000 + random.uniform(-0.02, 0.02),
                                    rpm / 20 + random.uniform(-2.0, 2.0)};
    }
    return log;
}();

// One hidden number must stand for all three readings.
using net = fg::network<fg::input<3>, fg::dense<1>, fg::dense<3>>;

constexpr auto parts = fg::split<running, fg::every_nth{2}>();
constexpr auto autoencoder = fg::train<net, parts.train>();
constexpr auto detector = fg::make_detector<autoencoder, parts.test, fg::false_alarms{0.02}>();
constexpr auto small = fg::quantize<detector, parts.test>();

static_assert(!small({1800, 0.7F, 90}).anomalous);
static_assert(small({1800, 0.9F, 90}).anomalous);

int main() {
    const auto show = [](const char* state, fg::vector<float, 3> x) {
        const auto [score, anomalous] = small(x);
        std::printf("%-14s %5.0f rpm %5.2f A %4.0f m3/h   score %.4f%s\n", state, static_cast<double>(x[0]),
                    static_cast<double>(x[1]), static_cast<double>(x[2]), static_cast<double>(score),
                    anomalous ? "   ALARM" : "");
    };
    std::printf("The int8 detector takes %zu bytes, and its threshold is %.4f.\n", small.weight_bytes,
                static_cast<double>(small.error.threshold));
    show("slow", {1000, 0.43F, 50});
    show("fast", {2600, 0.97F, 130});
    show("worn bearing", {1800, 0.9F, 90});
    show("blocked filter", {1800, 0.7F, 70});
}
