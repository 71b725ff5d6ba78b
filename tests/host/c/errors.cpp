#include <foregone/host/c.hpp>
#include <foregone/host/onnx.hpp>

namespace fg = foregone;

struct doubled {
    static constexpr auto value(std::floating_point auto z) { return z + z; }
    static constexpr auto slope(std::floating_point auto z, auto /*a*/) { return decltype(z){2}; }
};

[[maybe_unused]] constexpr fg::network<fg::input<2>, fg::dense<1, doubled>> model;

// After an earlier error there is no second.
[[maybe_unused]] const bool accepted = fg::host::write_c(fg::refused{}, "model");

#ifdef ACTIVATION_WITHOUT_C_CODE
// expect: to have a c_code
bool written = fg::host::write_c(model, "model");
#endif

#ifdef ACTIVATION_NOT_IN_ONNX
// expect: write_onnx has no operator for this layer or its activation
std::string bytes = fg::host::onnx_of(model);
#endif

#ifdef FLOAT_READINGS
// expect: readings are int8_t
bool written = fg::host::write_c<float>(model, "model");
#endif

#ifdef NOT_A_MODEL
// expect: only a model can be written in C
bool written = fg::host::write_c_library(model.layers, "model", "model.hpp");
#endif
