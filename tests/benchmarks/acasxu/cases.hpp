#pragma once

/// Properties 1 to 4 of the ACAS Xu networks (Katz et al., Stanford), in the networks' normalised units.

#include <foregone/host/prove.hpp>
#include <foregone/io/onnx.hpp>

#include <fstream>
#include <iterator>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace acasxu {

namespace fg = foregone;

using hidden = fg::dense<50, fg::relu>;
using net = fg::network<fg::input<5>, hidden, hidden, hidden, hidden, hidden, hidden, fg::dense<5>>;
using proof = fg::proof<float, 5, 5>;

inline constexpr double cost_limit = 3.991125645861615;

struct instance {
    std::string network;
    int property;
    bool holds;
    std::unique_ptr<net> model;
};

/// The rows of verdicts.csv, such as "1_1,2,holds,1.6", with their networks.
inline std::vector<instance> instances(const std::string& folder) {
    std::ifstream verdicts(folder + "/verdicts.csv");
    std::string row;
    if (!std::getline(verdicts, row)) throw std::runtime_error("no verdicts.csv in " + folder);
    std::vector<instance> all;
    while (std::getline(verdicts, row)) {
        all.push_back({row.substr(0, 3), row.at(4) - '0', row.at(6) == 'h', std::make_unique<net>()});
        const std::string path = folder + "/acasxu_" + all.back().network + ".onnx";
        std::ifstream file(path, std::ios::binary);
        if (!fg::import_onnx(*all.back().model, std::string(std::istreambuf_iterator<char>(file), {})))
            throw std::runtime_error("cannot import " + path);
    }
    return all;
}

inline fg::box<5> region_of(int property) {
    if (property <= 2) return {{0.6, -0.5, -0.5, 0.45, -0.5}, {0.679857769, 0.5, 0.5, 0.5, -0.45}};
    if (property == 3)
        return {{-0.303531156, -0.009549297, 0.493380324, 0.3, 0.3},
                {-0.298552812, 0.009549297, 0.5, 0.5, 0.5}};
    return {{-0.303531156, -0.009549297, 0, 0.318181818, 0.083333333},
            {-0.298552812, 0.009549297, 0, 0.5, 0.166666667}};
}

proof within(double seconds, const auto&... question) {
    return fg::host::prove(question..., fg::host::threads{1}, fg::host::time_limit{seconds});
}

inline proof decide(const instance& asked, fg::budget most, double seconds) {
    using fg::output;
    const fg::box<5> region = region_of(asked.property);
    if (asked.property == 1) return within(seconds, *asked.model, region, output<0> < cost_limit, most);
    const double sign = asked.property == 2 ? 1 : -1;
    const auto beaten_by = [&](const auto& other) { return sign * output<0> < sign * other; };
    return within(
        seconds, *asked.model, region,
        beaten_by(output<1>) || beaten_by(output<2>) || beaten_by(output<3>) || beaten_by(output<4>), most);
}

/// Whether the verdict is the competition's, and any counterexample is in the box and unsafe when run.
inline bool is_right(const instance& asked, const proof& result) {
    if (!result.refuted()) return result.proved() && asked.holds;
    const fg::box<5> region = region_of(asked.property);
    const auto& x = result.counterexample.input;
    const auto y = fg::cast<double>((*asked.model)(x));
    bool is_unsafe = true;
    for (std::size_t i = 0; i < 5; ++i) {
        is_unsafe &= x[i] >= static_cast<float>(region.low[i]) && x[i] <= static_cast<float>(region.high[i]);
        is_unsafe &= asked.property == 1   ? y[0] >= cost_limit
                     : asked.property == 2 ? y[0] >= y[i]
                                           : y[0] <= y[i];
    }
    return is_unsafe && !asked.holds;
}

} // namespace acasxu
