#pragma once

/// Charts as inline SVG: two axes with round ticks, and lines, dots or bars between them.

#include <foregone/host/numbers.hpp>
#include <foregone/host/report/html.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <string>
#include <utility>
#include <vector>

namespace foregone::host::detail {

/// The range of the finite values that it is shown.
struct axis {
    std::string title;
    bool whole = false; ///< has ticks only at whole numbers
    bool logarithmic = false;
    double low = std::numeric_limits<double>::infinity(), high = -low;

    void include(double value) {
        if (!std::isfinite(value)) return;
        low = std::min(low, value);
        high = std::max(high, value);
    }

    /// Gives a range that is empty, or too narrow for ticks to tell apart, some width.
    void widen() {
        if (low > high) low = high = 0;
        const double size = std::max(-low, high);
        if (high - low > 1e-12 * size) return;
        const double margin = whole || size == 0 ? 1 : size / 10;
        low -= margin;
        high += margin;
    }

    /// From 0 at `low` to 1 at `high`.
    [[nodiscard]] double share(double value) const {
        return logarithmic ? std::log(value / low) / std::log(high / low) : (value - low) / (high - low);
    }

    /// Multiples of 1, 2 or 5 times a power of ten, at most seven. A logarithmic axis has powers of ten.
    [[nodiscard]] std::vector<double> ticks() const {
        const double from = logarithmic ? std::log10(low) : low, to = logarithmic ? std::log10(high) : high;
        const double least = std::max((to - from) / 6, whole || logarithmic ? 1.0 : 0.0);
        const double power = std::pow(10, std::floor(std::log10(least)));
        const double step = power * (least <= power       ? 1
                                     : least <= 2 * power ? 2
                                     : least <= 5 * power ? 5
                                                          : 10);
        std::vector<double> places;
        for (auto n = static_cast<long long>(std::ceil(from / step)); static_cast<double>(n) * step <= to;
             ++n)
            places.push_back(logarithmic ? std::pow(10, static_cast<double>(n) * step)
                                         : static_cast<double>(n) * step);
        return places;
    }

    /// With enough digits to tell it from its neighbours.
    [[nodiscard]] std::string label(double tick) const {
        return rounded(tick, 3 + static_cast<int>(std::log10(std::max(-low, high) / (high - low))));
    }
};

struct point {
    double x, y;
};

class chart {
public:
    chart(double width, axis across, axis up) : width_(width), x_(std::move(across)), y_(std::move(up)) {
        x_.widen();
        y_.widen();
        for (const double tick : y_.ticks())
            marks_ += markup("<path class='{}' d='M{} {}H{}'/><text class=end x='{}' y='{}'>{}</text>\n",
                             {tick == 0 ? "zero" : "grid", left, y(tick), width_ - right, left - 8,
                              y(tick) + 4, y_.label(tick)});
        for (const double tick : x_.ticks())
            marks_ += markup("<path class=grid d='M{} {}V{}'/><text x='{}' y='{}'>{}</text>\n",
                             {x(tick), top, height - bottom, x(tick), height - bottom + 18, x_.label(tick)});
    }

    /// Round ends make a line of one point a dot.
    void line(const std::string& kind, const std::vector<point>& points) { path(kind, points, "L{} {}"); }
    void dots(const std::vector<point>& points) { path("dots", points, "M{} {}h0"); }

    void bar(double from, double to, double value) {
        marks_ += markup("<rect x='{}' y='{}' width='{}' height='{}'/>\n",
                         {x(from), y(value), x(to) - x(from), y(0) - y(value)});
    }

    [[nodiscard]] html svg() const {
        return markup("<svg viewBox='0 0 {} {}' role=img aria-label='{} against {}'>\n{}"
                      "<text class=title x='{}' y='{}'>{}</text>"
                      "<text class=title transform='translate(12 {}) rotate(-90)'>{}</text></svg>\n",
                      {width_, height, y_.title, x_.title, marks_, (left + width_ - right) / 2, height - 6,
                       x_.title, (top + height - bottom) / 2, y_.title});
    }

private:
    static constexpr double height = 280, left = 72, right = 20, top = 12, bottom = 46;

    double width_;
    axis x_, y_;
    html marks_;

    [[nodiscard]] double x(double value) const { return left + x_.share(value) * (width_ - left - right); }
    [[nodiscard]] double y(double value) const {
        return top + (1 - y_.share(value)) * (height - top - bottom);
    }

    void path(const std::string& kind, const std::vector<point>& points, const char* step) {
        html steps;
        for (const point& each : points)
            if (std::isfinite(each.x) && std::isfinite(each.y))
                steps += markup(steps.code().empty() ? "M{} {}h0" : step, {x(each.x), y(each.y)});
        marks_ += markup("<path class='{}' d='{}'/>\n", {kind, steps});
    }
};

} // namespace foregone::host::detail
