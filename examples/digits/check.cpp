// The program's own compiler checks the model. In a file of its own, that is done once for each new model.
#include "net.hpp"

#include <digits_fgw.hpp>
#include <held_out.hpp>

constexpr auto model = fg::load_trained<net, digits_fgw>();
static_assert(fg::accuracy<model, held_out>() >= 0.985);
