#include <foregone/host/c.hpp>
#include <foregone/host/onnx.hpp>

namespace fg = foregone;

struct doubled {
    static constexpr auto value(std::floating_point auto z) { return z + z; }
    static constexpr auto slope(std::floating_point auto z, auto /*a*/) { return decltype(z){2}; }
};

[[maybe_unused]] constexpr fg::network<fg::input<2>, fg::dense<1, doubled>> model;

#ifdef ACTIVATION_WITHOUT_C_CODE
// expect: to have a c_code
bool written = fg::host::write_c(model, "model");
#endif

#ifdef ACTIVATION_NOT_IN_ONNX
// expect: write_onnx has no operator for this layer or its activation
std::string bytes = fg::host::onnx_of(model);
#endif
