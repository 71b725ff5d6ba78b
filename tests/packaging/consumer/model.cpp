// The one source file that trains.

#include "model.hpp"

#include <foregone/foregone.hpp>

#include <drawn_fgw.hpp>
#include <iris_csv.hpp>

namespace {

constexpr auto iris = fg::read_csv<iris_csv, "species">();
constexpr auto model = fg::train<net, iris, fg::adam{0.05}, fg::epochs{6}>();
static_assert(fg::accuracy<model, iris>() > 0.9);

// What the build machine computed is what this compiler does.
static_assert(fg::load<net, drawn_fgw>() == net::random());

} // namespace

constinit const fg::trained<net> iris_model = model;
