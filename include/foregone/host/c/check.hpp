#pragma once

/// Checks a model's C source with a C compiler of this machine.
///
/// 1. Draw rows: as the self-test does, then larger and smaller ones, and some with a NaN or an infinity.
/// 2. Write the model, and a program that makes each of its calls on each row.
/// 3. Compile and run that, and compare what it wrote with what the library gives.

#include <foregone/conformance/status.hpp>
#include <foregone/host/c.hpp>
#include <foregone/host/files.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <initializer_list>
#include <limits>
#include <string>
#include <vector>

namespace foregone::host {

namespace c99 {

/// Step 2. It writes each result as a `double`, which holds them all.
inline constexpr char checking_program[] = R"(#include "checked.h"
#include <stdio.h>

#define PUT(values, count) for (int k = 0; k < (count); ++k) put((double)(values)[k])

static void put(double value) { fwrite(&value, sizeof value, 1, stdout); }

int main(void) {
    static checked_input x[CHECKED_INPUTS];
    static checked_output y[CHECKED_OUTPUTS];
#ifdef CHECKED_WINDOW
    static checked_stream stream;
    checked_stream_start(&stream, $1);
#endif
    put(checked_self_test());
    while (fread(x, sizeof x, 1, stdin) == 1) {
        checked_predict(x, y);
        PUT(y, CHECKED_OUTPUTS);
        put(checked_classify(x));
#ifdef CHECKED_INPUT_CODES
        static int8_t given[CHECKED_INPUT_CODES];
        static checked_code made[CHECKED_OUTPUTS];
        checked_encode(x, given);
        checked_predict_codes(given, made);
        checked_decode(made, y);
        PUT(y, CHECKED_OUTPUTS);
#endif
#ifdef CHECKED_WINDOW
        for (int at = 0; at < CHECKED_INPUTS; at += CHECKED_CHANNELS)
            if (checked_stream_push(&stream, x + at, y)) PUT(y, CHECKED_OUTPUTS);
#endif
#ifdef CHECKED_STEP_INPUTS
        checked_state state;
        checked_reset(&state);
        for (int at = 0; at < CHECKED_INPUTS; at += CHECKED_STEP_INPUTS) {
            checked_step(&state, x + at, y);
            PUT(y, CHECKED_STEP_OUTPUTS);
        }
#endif
    }
    return 0;
}
)";

/// Step 1.
template <class Calls, class Input = typename Calls::input>
std::vector<Input> rows_to_check(const typename Calls::model_type& model, std::size_t count) {
    using limits = std::numeric_limits<Input>;
    constexpr double sizes[] = {1, 1, 1, 1, 3, -20, 0x1p-10, 0, 0x1p-130, 0x1p100, 1, 1};
    constexpr auto most = static_cast<double>((limits::max)());
    test_rows<Calls> rows{model};
    std::vector<Input> all;
    for (std::size_t r = 0; r < count; ++r) {
        const std::size_t kind = r % std::size(sizes);
        for (const Input x : rows.next())
            all.push_back(static_cast<Input>(std::clamp<double>(
                static_cast<double>(x) * sizes[kind], static_cast<double>(limits::lowest()), most)));
        if (kind + 2 >= std::size(sizes))
            all[r * Calls::inputs + r % Calls::inputs] =
                kind % 2 == 0 ? limits::quiet_NaN() : limits::infinity();
    }
    return all;
}

/// What the program should write.
template <class Calls, class Model = typename Calls::model_type>
std::vector<double> expected_of(const Model& model, const std::vector<typename Calls::input>& rows,
                                std::size_t hop) {
    std::vector<double> all{0};
    std::vector<typename Calls::output> y(Calls::outputs);
    const auto put = [&](std::size_t count) { all.insert(all.end(), y.data(), y.data() + count); };
    for (std::size_t first = 0, due = Calls::inputs; first < rows.size(); first += Calls::inputs) {
        const auto* const x = &rows[first];
        Calls::predict(model, x, y.data()), put(y.size());
        all.push_back(Calls::classify(model, x));
        if constexpr (Calls::has_codes) {
            std::vector<std::int8_t> given(Model::network::inputs);
            std::vector<typename Model::code> made(y.size());
            Calls::encode(model, x, given.data());
            Calls::predict_codes(model, given.data(), made.data());
            Calls::decode(model, made.data(), y.data()), put(y.size());
        }
        if constexpr (Calls::has_stream)
            for (; due <= first + Calls::inputs; due += hop * Calls::live::channels)
                Calls::predict(model, &rows[due - Calls::inputs], y.data()), put(y.size());
        if constexpr (Calls::has_step) {
            typename Model::state state{};
            for (std::size_t at = 0; at < Calls::inputs; at += Calls::plan.frames[0])
                Calls::step(model, state, x + at, y.data()), put(Calls::plan.frames[Calls::graph::depth]);
        }
    }
    return all;
}

} // namespace c99

/// `c_check{}(model)` is true if the C source gives the library's numbers. It leaves files called `checked…`
/// in the working folder.
template <reading_type Reading>
struct basic_c_check {
    static constexpr std::size_t rows = 24;

    std::vector<std::string> compilers; ///< each a command with its flags

    basic_c_check() : basic_c_check{"cc -O2"} {}
    basic_c_check(std::initializer_list<std::string> commands) : compilers(commands) {}

    template <exportable_model Model, class Calls = c_calls_for<Model, Reading>>
    conformance_status operator()(const Model& model) const {
        const auto x = c99::rows_to_check<Calls>(model, rows);
        const std::size_t hop = Calls::hop_multiple * (1 + Calls::inputs / Calls::hop_multiple / 5);
        write_c<Reading>(model, "checked");
        write_file(c99::fill(c99::checking_program, {hop}), "checked_main.c");
        write_file({reinterpret_cast<const char*>(x.data()), x.size() * sizeof x[0]}, "checked.in");
        return compare(c99::expected_of<Calls>(model, x, hop));
    }

private:
    /// Step 3.
    [[nodiscard]] conformance_status compare(const std::vector<double>& expected) const {
        for (const std::string& compiler : compilers) {
            const std::string command =
                compiler + " checked.c checked_main.c -o checked && ./checked <checked.in >checked.out";
            // NOLINTNEXTLINE(bugprone-command-processor): the command is the caller's own
            if (std::system(command.c_str()) != 0) return {conformance_problem::c_not_built};
            const std::string bytes = read_file("checked.out");
            std::vector<double> given(bytes.size() / sizeof(double));
            std::memcpy(given.data(), bytes.data(), given.size() * sizeof(double));
            const auto [one, other] = std::mismatch(
                given.begin(), given.end(), expected.begin(), expected.end(),
                [](double a, double b) { return a == b || (math::is_nan(a) && math::is_nan(b)); });
            if (one != given.end() || other != expected.end())
                return {conformance_problem::other_bits_in_c, one != given.end() ? *one : 0,
                        other != expected.end() ? *other : 0};
        }
        return {};
    }
};

using c_check = basic_c_check<void>;

} // namespace foregone::host
