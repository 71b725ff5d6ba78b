#pragma once

/// The two ends of an int8 model: from inputs to codes, and from codes to outputs. Each function here gives
/// an expression, and reads the members of the codings through `field`.

#include <foregone/host/c/code.hpp>
#include <foregone/host/c/graph.hpp>
#include <foregone/host/c/walks.hpp>
#include <foregone/quantize/int8/coding.hpp>
#include <foregone/quantize/int8/fixed_point.hpp>
#include <foregone/quantize/int8/integer_model.hpp>
#include <foregone/quantize/tflite/coding.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone::host::c99 {

inline constexpr char coding_routines[] = R"(
/* The nearest code. A value outside the range saturates. */
static inline int8_t code_in_range(real x, real low, real high, real gain, int* valid) {
    if (!(x >= low && x <= high)) {
        *valid &= is_finite(x);
        x = x >= low ? high : low;
    }
    return (int8_t)((int32_t)((x - low) * gain + (real)0.5) - 128);
}

/* The nearest code, with halves away from zero. */
static inline int8_t code_on_grid(real x, real scale, int32_t zero_point, int* valid) {
    if (!(x > -256 * scale && x < 256 * scale)) {
        *valid &= is_finite(x);
        return x > 0 ? INT8_MAX : INT8_MIN;
    }
    const int32_t halves = (int32_t)(2 * (x / scale));
    return (int8_t)saturated(halves - halves / 2 + zero_point, INT8_MIN, INT8_MAX);
}

/* The gain is in 2^-22 of a code and even, and the start in 2^-6. Below `low` the difference wraps around. */
static inline int8_t code_of_reading(int32_t x, int32_t low, uint32_t span, int drop, int32_t gain, int32_t start) {
    uint32_t above = ((uint32_t)x - (uint32_t)low) >> drop;
    if (above >= span) above = x < low ? 0 : span;
    return (int8_t)saturated(((int32_t)above * (gain >> 1) + start * 32768) >> 21, INT8_MIN, INT8_MAX);
}

/* In 2^-30 of the output's unit. */
static inline int64_t exact_value(int32_t steps, int64_t low, int64_t step) { return low + step * steps; })";

/// The members of a row's codings, as tables, at one `unit`.
template <class Codings>
struct coding_fields {
    const site& at;
    const Codings& codings;
    subscript unit;

    string operator()(const char* name, auto member) const {
        if (at.section) return literal(codings[static_cast<std::size_t>(unit.least())].*member);
        return at.per_filter(name, [&](std::size_t u) { return codings[u].*member; })[unit];
    }
};

template <class T, class Coding = input_coding<T>>
string encoded(const input_coding<T>& /*kind*/, const auto& field, const string& x) {
    return fill(
        "code_in_range($1, $2, $3,\n    $4, &valid)",
        {x, field("lows", &Coding::low), field("highs", &Coding::high), field("gains", &Coding::gain)});
}

string encoded(const affine_coding& /*kind*/, const auto& field, const string& x) {
    return fill("code_on_grid($1, $2, $3, &valid)", {x, field("scales", &affine_coding::scale),
                                                     field("zero_points", &affine_coding::zero_point)});
}

string encoded(const reading_coding& /*kind*/, const auto& field, const string& x) {
    using own = reading_coding;
    return fill("code_of_reading($1, $2, $3,\n    $4, $5, $6)",
                {x, field("lows", &own::low), field("spans", &own::span), field("drops", &own::drop),
                 field("gains", &own::gain), field("starts", &own::start)});
}

template <class Code, class T>
string decoded(const coding<T>& /*kind*/, const auto& field, const string& code) {
    return fill("$1 + $2 * (real)((int32_t)$3 + $4)",
                {field("lows", &coding<T>::low), field("steps", &coding<T>::step), code, -lowest_code<Code>});
}

template <class Code>
string decoded(const affine_coding& /*kind*/, const auto& field, const string& code) {
    return fill("$1 * (real)($2 - $3)", {field("scales", &affine_coding::scale), code,
                                         field("zero_points", &affine_coding::zero_point)});
}

/// Before it is rounded.
template <class Code>
string decoded(const scaled_coding& /*kind*/, const auto& field, const string& code) {
    return fill(
        "exact_value((int32_t)$1 + $2, $3, $4)",
        {code, -lowest_code<Code>, field("lows", &scaled_coding::low), field("steps", &scaled_coding::step)});
}

/// For the first `count` units of a row. A filter stands for each coding, or a section for each tensor.
template <class Codings>
site coding_site(source_file& file, const Codings& codings, const string& name, const string& input,
                 std::size_t count) {
    const std::size_t period = count % Codings::period == 0 ? Codings::period : count;
    site at{file,  name, input,  {count / period, period},
            count, 1,    period, [](std::size_t u, std::size_t) { return u; }};
    if constexpr (requires { typename Codings::tensor; })
        at.section = [&](std::size_t u) {
            return std::size_t{static_cast<const typename Codings::tensor&>(codings[u]).end};
        };
    return at;
}

/// Adds the function `name(x, y)`, which gives whether all of `x` was finite.
template <class Codings>
void add_encoder(const site& at, const Codings& codings) {
    const bool converts =
        at.input != "real" && !std::is_same_v<std::remove_cvref_t<decltype(codings[0])>, reading_coding>;
    at.file.add(integer_routines);
    at.file.add(coding_routines);
    const string code = for_cells(at, [&](const cell_loops& cell) {
        return assignment(cell.output, encoded(codings[0], coding_fields<Codings>{at, codings, cell.filter},
                                               (converts ? "(real)" : "") + cell.value(0)));
    });
    at.file.add(block(fill("static int $1(const $2* x, int8_t* y)", {at.name, at.input}),
                      lines({"int valid = 1;", code, "return valid;"})));
}

/// `body(output, value)` for the value of each of the first `count` codes in the array `codes`.
template <class Code, class Codings>
string for_decoded(source_file& file, const Codings& codings, std::size_t count, const auto& body) {
    const site at = coding_site(file, codings, count == codings.size() ? "output" : "step_output", "", count);
    return for_cells(at, [&](const cell_loops& cell) {
        return body(cell.output, decoded<Code>(codings[0], coding_fields<Codings>{at, codings, cell.filter},
                                               element("codes", cell.output)));
    });
}

/// Adds the function `name(codes, valid, y)`.
template <class Model>
void add_decoder(source_file& file, const Model& model, const string& name, std::size_t count) {
    using code = typename Model::code;
    const string body =
        for_decoded<code>(file, model.output_codings, count, [](const subscript& u, const string& value) {
            return fill(integer_only_model<Model>
                            ? "const int64_t exact = $2;\ny[$1] = valid ? (int32_t)((exact + (INT32_C(1) << "
                              "29)) >> 30) : INT32_MIN;"
                            : "y[$1] = valid ? $2 : not_a_number();",
                        {u, value});
        });
    file.add(block(fill("static void $1(const $2* codes, int valid, $3* y)",
                        {name, type_name<code>(), cell_name<typename Model::input_type>()}),
                   body));
}

} // namespace foregone::host::c99
