// What a recipe prints and writes, apart from any model.
#include "scratch.hpp"

#include <foregone/host/progress.hpp>
#include <foregone/host/report/confusion.hpp>
#include <foregone/host/report/losses.hpp>
#include <foregone/host/report/residuals.hpp>
#include <foregone/math/random.hpp>

#include <catch.hpp>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <limits>
#include <string>

namespace fg = foregone;
namespace detail = fg::host::detail;

namespace {

/// What a bar prints over 1000 epochs of so many seconds each.
std::string printed(bool terminal, double seconds) {
    const scratch_folder folder{"bar"};
    std::FILE* const file = std::fopen("log", "w");
    fg::host::progress_bar bar{file, terminal};
    for (std::size_t epoch = 1; epoch <= 1000; ++epoch)
        bar.show({epoch, 1000, 1 / static_cast<double>(epoch), 0}, seconds * static_cast<double>(epoch));
    bar.finish({1000, 1000, 0.001, 0.25}, 1000);
    std::fclose(file);
    return fg::host::read_file("log");
}

auto count(const std::string& text, char letter) { return std::count(text.begin(), text.end(), letter); }

} // namespace

TEST_CASE("in a log, the progress bar is a few whole lines") {
    const std::string quick = printed(false, 0.001), slow = printed(false, 0.1);
    CHECK(quick.starts_with(
        "[................] epoch 1 of 1,000, loss 1\n[################] 1,000 epochs in "));
    CHECK(quick.ends_with(" s, loss 0.001, validation 0.25\n"));
    CHECK(has(slow, "\n[########........] epoch 500 of 1,000, loss 0.002\n"));
    CHECK(count(slow, '\n') == 18); // one for each length of the bar, and the last
    CHECK(count(slow, '\r') == 0);
}

TEST_CASE("on a terminal, it is one line that is drawn again") {
    const std::string text = printed(true, 0.125);
    CHECK(count(text, '\r') == 1001);
    CHECK(text.find('\n') == text.size() - 1);
}

TEST_CASE("a file is written whole or not at all") {
    const scratch_folder folder{"files"};
    const std::string bytes("a\0\r\nb", 5);
    fg::host::write_file("old", "my file");
    fg::host::write_file(bytes, "my file");
    CHECK(fg::host::read_file("my file") == bytes);

    std::filesystem::create_directory("taken");
    CHECK(error_of([] {
              fg::host::write_file("a", "taken");
          }).starts_with("taken: error: cannot write the file: "));
    CHECK(!std::filesystem::exists("taken.part"));
    CHECK(has(error_of([] { fg::host::write_file("a", "no/folder"); }), "No such file"));
    CHECK(error_of([] {
              return fg::host::read_file("taken");
          }).starts_with("taken: error: cannot read the file: "));
    CHECK(has(error_of([] { return fg::host::read_file("missing"); }), "No such file"));
    CHECK(has(error_of([] { return fg::host::read_file(static_cast<char*>(nullptr)); }), "DEPENDS"));
}

TEST_CASE("an error is one line") {
    CHECK(error_of([] { fg::host::fail("a\n.csv", "b\r\x1b[2J"); }) == "a .csv: error: b  [2J");
    CHECK(error_of([] { fg::host::ensure(true, "fine"); }) == "no error");
    const std::string line = error_of([] { fg::host::ensure(false, "too low"); });
    CHECK(line == __FILE__ ":" + std::to_string(__LINE__ - 1) + ": error: too low");
}

TEST_CASE("numbers are spelled for people") {
    CHECK(detail::grouped(999) + ' ' + detail::grouped(1234567) == "999 1,234,567");
    CHECK(detail::rounded(0.012345) + ' ' + detail::rounded(101325.4) + ' ' + detail::rounded(999.7) ==
          "0.0123 101325 1000");
    CHECK(detail::percent(0.99999) + ' ' + detail::percent(1) + ' ' + detail::percent(1e-6) ==
          ">99.9% 100.0% <0.1%");
}

TEST_CASE("text is never markup, nor a pattern") {
    CHECK(detail::markup("<b title='{}'>{}</b>", {"{}'\"", "<i>&\n"}).code() ==
          "<b title='{}&#39;&#34;'>&#60;i&#62;&#38; </b>");
}

TEST_CASE("an axis has a few ticks inside it, with labels that differ, whatever its range") {
    fg::random_source random{fg::seed{}};
    for (int trial = 0; trial < 500; ++trial) {
        const double centre = random.uniform(-1.0, 1.0) * std::pow(10, random.uniform(-30.0, 30.0));
        detail::axis values;
        values.include(centre);
        values.include(centre * (1 + std::pow(10, random.uniform(-17.0, 3.0))));
        values.widen();
        const auto ticks = values.ticks();
        CAPTURE(values.low, values.high);
        REQUIRE((ticks.size() >= 2 && ticks.size() <= 7));
        REQUIRE((values.share(ticks.front()) > -0.01 && values.share(ticks.back()) < 1.01));
        for (std::size_t i = 1; i < ticks.size(); ++i)
            REQUIRE(values.label(ticks[i - 1]) != values.label(ticks[i]));
    }
}

TEST_CASE("charts take one point, constants, values that are not finite, and very many") {
    constexpr double nan = std::numeric_limits<double>::quiet_NaN();
    const std::string odd = detail::loss_section({{1, 1, 0, 0}}).code() +
                            detail::residual_section({{"y", {{3, 0}, {3, 0}, {nan, nan}}}}, 3).code();
    CHECK(!has(odd, "nan"));
    CHECK(!has(odd, "inf"));

    std::vector<fg::progress> history;
    for (std::size_t epoch = 1; epoch <= 100'000; ++epoch)
        history.push_back({epoch, 100'000, 1 / static_cast<double>(epoch), 1});
    const std::string curves = detail::loss_section(history).code();
    CHECK(curves.size() < 30'000);
    CHECK(has(curves, "<path class='validation'"));
    CHECK(has(curves, "logarithmic"));
}

TEST_CASE("of many outputs the worst are drawn, and of many classes the commonest mistakes") {
    std::vector<detail::output_residuals> outputs;
    for (const double miss : {0.3, 0.1, 0.5, 0.2, 0.4})
        outputs.push_back({detail::rounded(miss), {{1, miss}, {-1, -miss}}});
    const std::string residuals = detail::residual_section(outputs, 2).code();
    CHECK(residuals.find("<h3>0.5") < residuals.find("<h3>0.2"));
    CHECK(!has(residuals, "<h3>0.1"));

    detail::confusion_counts found{{}, std::vector<std::size_t>(2500)};
    for (int c = 0; c < 50; ++c) found.names.push_back(std::to_string(c));
    found.counts[3 * 50 + 3] = 30, found.counts[3 * 50 + 7] = 10, found.counts[49] = 4;
    const std::string list = detail::confusion_section(found).code();
    CHECK(list.find("<td class=name>3<td class=name>7<td>10") <
          list.find("<td class=name>0<td class=name>49<td>4"));
    CHECK(has(list, "25.0%"));
    CHECK(!has(list, "<td class=name>3<td class=name>3"));
}
