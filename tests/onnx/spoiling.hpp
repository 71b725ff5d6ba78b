#pragma once

/// One small model, to be changed and imported through the round-bracket form. errors.cpp pins the compile
/// errors.

#include "writer.hpp"

#include <catch.hpp>
#include <foregone/io/onnx.hpp>

#include <cstddef>
#include <string>

namespace spoiling {

namespace fg = foregone;
using namespace writer;
using problem = fg::onnx_problem;

using net = fg::network<fg::input<2>, fg::dense<2>>;

/// A refusal must leave the model as it was.
inline fg::onnx_status status_of(const string& file, const string& side = "") {
    net model = net::random();
    const fg::onnx_status status = fg::import_onnx(model, file, side);
    if (!status && model != net::random()) FAIL("a refused file changed the model");
    return status;
}

inline fg::onnx::front_end<char> reader_of(const string& file) { return {{fg::view_of(file), {}}}; }

/// How many inputs a file's model has, or 0 if it is refused.
inline int inputs_of(const string& file) {
    const auto read = fg::run_whole(reader_of(file));
    return read.found().any() ? 0 : read.model.inputs;
}

inline string weights() { return floats("w", {2, 2}, {1, 2, 3, 4}); }

/// A model that computes h = x·w, and then y in some way.
inline string after_product(const string& rest, const string& w = weights(), int type = 1) {
    return model(input("x", {1, 2}, type) + w + node("MatMul", {"x", "w"}, "h") + rest + output("y"));
}

inline problem problem_after(const string& rest) { return status_of(after_product(rest)).problem; }

inline string finish() { return node("Identity", {"h"}, "y"); }

template <std::size_t Size>
string whole(const char (&file)[Size]) {
    return {file, Size - 1};
}

} // namespace spoiling
