#include "net.hpp"
#include "scratch.hpp"

#include <foregone/host.hpp>

#include <awkward_csv.hpp>
#include <catch.hpp>

#include <string>

using fg::host::read_file, fg::host::write_file;

namespace {

/// The page without its tags, and with a bar before each cell.
std::string text_of(const std::string& page) {
    std::string text;
    for (std::size_t at = page.find("<h1>"); at < page.size(); ++at)
        if (page[at] == '<') {
            if (page.compare(at, 3, "<td") == 0) text += '|';
            at = page.find('>', at);
        } else {
            text += page[at];
        }
    return text;
}

} // namespace

TEST_CASE("a recipe trains, quantises and reports on a classifier") {
    const scratch_folder folder{"classifier"};
    write_file(awkward_csv, "log.csv");
    const auto data = fg::host::read_csv<net>("log.csv", "state");
    std::size_t calls = 0;
    const fg::on_epoch count{[&](fg::progress) { ++calls; }};
    const auto model = fg::host::train<net>(data, fg::epochs{300}, fg::early_stopping{data, 300}, count);
    CHECK((calls == 300 && model.record.epochs.size() == 300));

    const auto small = fg::host::quantize(model, data);
    fg::host::write_report(model, small, data, "a<b>.html");
    const std::string page = read_file("a<b>.html"), text = text_of(page);
    for (const char* foreign : {"<script", "<b>.", "src=", "href=", "url("}) CHECK(!has(page, foreign));
    CHECK(has(text, "Trained on 9 rows for 300 epochs. Scored on 9 rows."));
    CHECK(has(text, "\n&#60;script&#62;&#34;x&#34; &#38; y&#60;/script&#62;|3|0|0|100.0%\n"));
    CHECK(has(page, "<path class='validation'"));
    CHECK(has(text, "|accuracy|100.0%|100.0%\n"));

    // The dense layer has (3 + 1)·3 floats, and reads the 3 that standardise gives.
    CHECK(has(
        text,
        "|0|input||2|||\n|1|one_hot |0|3|0|12|0\n|2|standardise |1|3|24|24|3\n|3|dense softmax|2|3|48|12|9\n"
        "||whole model|72|24|12\n"));
    CHECK(has(text.substr(text.find("Layers in int8")),
              "|0|input||2|||\n|1|one_hot |0|3|0|0|0\n|2|dense softmax|1|3|"));

    fg::host::save(model, "model.fgw");
    const auto loaded = fg::host::load<fg::trained<net>>("model.fgw");
    CHECK((loaded == model && loaded.classes[2] == "}; #error"));
    CHECK(
        error_of([] { return fg::host::load<fg::trained<net>>("log.csv"); }).starts_with("log.csv: error: "));
    CHECK(error_of([&] {
              fg::host::save(fg::integer_only(small, {.inputs = -1}), "bad.fgw");
          }).starts_with("bad.fgw: error: "));
    CHECK(has(error_of([&] { fg::host::write_rows(data, "held-out"); }), "identifier"));

    write_file("reading,weather,state\n1,wet,a\n2,dry,b\n\n1e38,dry,c\n", "huge.csv");
    const auto huge = fg::host::read_csv<net>("huge.csv", "state");
    const auto training_error = [&](const auto& rows, const auto& validation) {
        return error_of([&] {
            return fg::host::train<net>(rows, fg::epochs{300}, fg::early_stopping{validation}, count);
        });
    };
    CHECK(training_error(huge, huge)
              .starts_with("huge.csv:5:1: error: column \"reading\": an input is not finite or too large"));
    write_file("reading,weather,state\n1,wet,}; #error\n1e38,dry,}; #error\n", "later.csv");
    CHECK(training_error(data, fg::host::read_csv<net>("later.csv", "state")).starts_with("later.csv:3:1: "));
    CHECK(training_error(data, huge).starts_with("huge.csv: error: class \"a\": "));
    CHECK(error_of([&] {
              fg::host::write_report(model, small, huge, "no.html");
          }).starts_with("huge.csv: error: class \"a\": "));
}

TEST_CASE("the report of a graph has its residuals and its connections") {
    const scratch_folder folder{"regressor"};
    constexpr fg::network<fg::input<1>, fg::residual<fg::dense<1>>> thrice{fg::inputs_by_units({{2}}, {0})};
    constexpr auto rows = fg::make_dataset(fg::matrix{{1}, {2}, {3}, {4}}, fg::matrix{{3}, {6}, {9}, {16}});
    fg::host::write_report(thrice, rows, "line.html");
    const std::string text = text_of(read_file("line.html"));
    CHECK(
        has(text, "0.828R²\n2RMSE\n")); // One residual of 4, and targets whose squares about the mean are 93.
    CHECK(has(text, "output 1"));
    CHECK(has(text, "|2|add |1, 0|1|"));
    CHECK(!has(text, "Loss"));
}
