// Recurrent layers from both formats. recurrent/README.md describes the files.

#include "../onnx/recorded.hpp"
#include "any_file.hpp"

#include <catch.hpp>
#include <foregone/conformance.hpp>
#include <foregone/foregone.hpp>

#include <lstm_with_state_onnx.hpp>
#include <operator_clip_tflite.hpp>
#include <scaled_lstm_onnx.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <random>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace fg = foregone;
using std::string;

namespace {

string contents(const string& name) { return read_file(RECURRENT_DIR + name); }
table recorded_for(const string& name) { return read_table(contents(name + ".expected.csv")); }

using onnx_reader = fg::onnx::front_end<char>;
using tflite_reader = fg::tflite::front_end<char>;

/// The largest difference from the recorded outputs, as a share of the largest of those.
double error_of(const table& rows, std::size_t inputs, std::size_t outputs, const auto& run) {
    double error = 0, largest = 0;
    for (const auto& row : rows) {
        REQUIRE(row.size() % (inputs + outputs) == 0);
        const std::size_t batch = row.size() / (inputs + outputs);
        for (std::size_t example = 0; example < batch; ++example) {
            const auto y = run(&row[example * inputs]);
            for (std::size_t u = 0; u < outputs; ++u) {
                const double wanted = row[batch * inputs + example * outputs + u];
                REQUIRE(std::isfinite(y[u]));
                error = std::max(error, std::abs(static_cast<double>(y[u]) - wanted));
                largest = std::max(largest, std::abs(wanted));
            }
        }
    }
    return error / largest;
}

template <class Model>
double error_of(const Model& model, const string& name) {
    return error_of(recorded_for(name), Model::inputs, Model::outputs, [&](const double* first) {
        fg::vector<double, Model::inputs> x;
        std::copy_n(first, Model::inputs, x.begin());
        return model(x);
    });
}

template <class Reader>
void check_plan(const string& name, const string& extension) {
    INFO(name);
    const string file = contents(name + extension);
    const Reader reader{{fg::view_of(file), {}}};
    REQUIRE(any_file::import(reader));
    const auto read = fg::run_whole(reader);
    const auto inputs = static_cast<std::size_t>(read.model.inputs);
    const auto outputs = static_cast<std::size_t>(volume(read.model.shape_of(read.model.output)));
    CHECK(error_of(recorded_for(name), inputs, outputs, [&](const double* x) {
              return evaluation::evaluate(read.model, reader.files, {x, x + inputs});
          }) < 1e-5);
}

using gru_net = fg::network<fg::input<11, 5>, fg::gru<12>, fg::dense<2>>;

fg::onnx_status onnx_status_of(const string& name) {
    gru_net model;
    return fg::import_onnx(model, contents(name + ".onnx"));
}

fg::tflite_status tflite_status_of(const string& name) {
    gru_net model;
    return fg::import_tflite(model, contents(name + ".tflite"));
}

constexpr auto clipped = fg::import_tflite<operator_clip_tflite>();

/// Synthetic: a sawtooth.
template <std::size_t Size>
constexpr auto sawtooth = [] {
    fg::vector<float, Size> x;
    for (std::size_t i = 0; i < Size; ++i) x[i] = static_cast<float>(i % 7) / 4 - 1;
    return x;
}();

} // namespace

TEST_CASE("the plans of recurrent models give what their frameworks give") {
    for (const char* name :
         {"bidirectional_batch", "bidirectional_lstm", "convolution_lstm", "gru_step_onnxscript072",
          "gru_step_torchscript", "last_state_batch", "last_state_without_bias", "learned_state",
          "node_all_inputs", "node_reverse", "time_major_batch"})
        check_plan<onnx_reader>(name, ".onnx");
    for (const char* name :
         {"keras_batch", "keras_bidirectional", "keras_lstm_unrolled_float", "operator_time_major"})
        check_plan<tflite_reader>(name, ".tflite");
}

TEST_CASE("exports fill the types that a user would write") {
    for (const string exporter : {"onnxscript072", "torchscript"}) {
        gru_net gru;
        REQUIRE(fg::import_onnx(gru, contents("gru_sequence_" + exporter + ".onnx")));
        CHECK(error_of(gru, "gru_sequence_" + exporter) < 1e-5);

        fg::network<fg::input<9, 3>, fg::lstm<11, fg::all_steps>, fg::lstm<11>, fg::dense<2>> lstm;
        REQUIRE(fg::import_onnx(lstm, contents("lstm_two_layers_" + exporter + ".onnx")));
        CHECK(error_of(lstm, "lstm_two_layers_" + exporter) < 1e-5);
    }
    fg::network<fg::input<5, 2>, fg::gru<3>, fg::dense<2>> one_example;
    REQUIRE(fg::import_onnx(one_example, contents("unfolded_batch.onnx")));
    CHECK(error_of(one_example, "unfolded_batch") < 1e-5);

    fg::network<fg::input<8, 2>, fg::lstm<3, fg::all_steps>> unclipped;
    CHECK(fg::import_tflite(unclipped, operator_clip_tflite).problem ==
          fg::tflite_problem::different_network);
    CHECK(fg::load(unclipped, fg::save(clipped)).problem != decltype(fg::load_status::problem)::none);
}

TEST_CASE("a state can be an input and an output") {
    static constexpr auto model = fg::import_onnx<lstm_with_state_onnx>();
    static constexpr auto x = sawtooth<model.inputs>;
    CHECK(error_of(model, "lstm_with_state") < 1e-5);
    STATIC_REQUIRE(fg::predict<model, x>() == model(x));

    std::remove_const_t<decltype(model)> filled;
    REQUIRE(fg::import_onnx(filled, lstm_with_state_onnx));
    CHECK((filled == model));
}

TEST_CASE("TFLite's limit on the cell holds in float, in int8 and in gradients") {
    CHECK(error_of(clipped, "operator_clip") < 1e-5);
    using suite =
        fg::conformance<fg::input<6, 2>, fg::recurrent<fg::clipped_lstm_cell<0.25>, 3, fg::all_steps>>;
    CHECK(bool(suite::gradients()));
    CHECK(bool(suite::int8()));
}

TEST_CASE("an import steps, streams, learns, quantises and saves") {
    static constexpr auto model = fg::import_onnx<scaled_lstm_onnx>();
    static constexpr auto x = sawtooth<10>;
    CHECK(error_of(model, "scaled_lstm") < 1e-5);

    std::vector<fg::example<float, 10, 2>> rows(32);
    fg::random_source random{fg::seed{1}};
    for (auto& row : rows) {
        for (float& sample : row.inputs) sample = random.uniform(-2.F, 2.F);
        row.label = row.inputs[9] > 0 ? 1 : 0;
        row.targets[row.label] = 1;
    }
    const fg::data_view data{rows.data(), rows.size()};
    const auto tuned = fg::train(model, data, fg::epochs{60}, fg::adam{0.05});
    REQUIRE(tuned);
    CHECK(fg::accuracy(tuned.model, data) > 0.9);
    const auto quantized = fg::quantize(tuned.model, data);
    REQUIRE(quantized);
    CHECK(fg::accuracy(quantized, data) > 0.9);

    decltype(model)::state memory;
    fg::stream live{model, fg::hop{1}};
    for (std::size_t t = 0; t < 5; ++t) {
        const auto stepped = model.step(memory, {x[2 * t], x[2 * t + 1]});
        const auto streamed = live.push({x[2 * t], x[2 * t + 1]});
        if (t == 4) CHECK((stepped == model(x) && streamed == model(x)));
    }

    std::remove_const_t<decltype(model)> loaded;
    REQUIRE(fg::load(loaded, fg::save(model)));
    CHECK((loaded == model));
}

TEST_CASE("other equations are refused by name") {
    for (const auto& [file, name] : {std::pair{"node_relu", "activations"},
                                     {"node_clip", "clip"},
                                     {"node_input_forget", "input_forget"},
                                     {"node_short", "lens"},
                                     {"node_peepholes", "P"},
                                     {"node_reset_first", "Y"}}) {
        const fg::onnx_status status = onnx_status_of(file);
        CHECK(status.problem == fg::onnx_problem::unsupported_recurrence);
        CHECK(string{status.name} == name);
    }
    for (const char* file : {"operator_relu", "operator_peepholes", "operator_three_gates"})
        CHECK(tflite_status_of(file).problem == fg::tflite_problem::unsupported_recurrence);
}

TEST_CASE("so are loops, and unrolled layers that cannot be imported") {
    CHECK(onnx_status_of("lstm_unrolled").problem == fg::onnx_problem::written_out_recurrence);
    CHECK(tflite_status_of("keras_lstm_unrolled_int8").problem == fg::tflite_problem::written_out_recurrence);
    const fg::tflite_status looped = tflite_status_of("keras_lstm_looped");
    CHECK(looped.problem == fg::tflite_problem::written_out_recurrence);
    CHECK(string{looped.op} == "WHILE");
}

TEST_CASE("damaged recurrent models are refused or give a sound plan") {
    std::mt19937 random{3};
    int accepted = 0;
    for (const std::string_view name :
         {"node_all_inputs.onnx", "unfolded_batch.onnx", "operator_time_major.tflite"}) {
        const string original = contents(string{name});
        for (int trial = 0; trial < 150; ++trial) {
            string file = original;
            file[random() % file.size()] = static_cast<char>(trial % 2 == 0 ? random() : random() % 4);
            accepted += name.ends_with("onnx") ? any_file::import(onnx_reader{{fg::view_of(file), {}}})
                                               : any_file::import(tflite_reader{{fg::view_of(file), {}}});
        }
    }
    CHECK(accepted > 45); // A changed weight is still a weight.
    CHECK(accepted < 405);
}
