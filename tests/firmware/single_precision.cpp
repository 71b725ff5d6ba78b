/// Built with and without -fsingle-precision-constant, the default on a Teensy 3, the whole library gives the
/// same numbers. The literals here have suffixes, so that only the library's could differ.

#include <foregone/foregone.hpp>

#include <board.hpp>

namespace fg = foregone;

namespace {

void show(double value) { board::print(__builtin_bit_cast(long long, value)); }

constexpr char table[] =
    "x,y,kind\n1e-30,0.1,a\n0.3,1.7e1,b\n0.7,-3.3,c\n1.1,2.9,a\n1.9,0.123456789012,b\n2.3,7,c\n";
constexpr auto kinds = fg::read_csv<table, "kind">();
constexpr auto numbers = fg::read_csv<table, "y", fg::ignoring{"kind"}>();

using classifier = fg::network<fg::input<2>, fg::dense<70, fg::leaky_relu>, fg::dense<3, fg::softmax>>;
using curve = fg::network<fg::input<1>, fg::dense<3, fg::tanh>, fg::dense<1>>;

constexpr auto fitted = fg::train<curve, numbers, fg::ope_prop{}>();
constexpr auto quantized = fg::quantize<fitted, numbers>();
constexpr fg::box<1> range{{0}, {2}};

} // namespace

int main() {
    for (const auto& row : kinds.rows) show(row.inputs[0]), show(row.inputs[1]);
    for (const double x : fg::vector<double, 2>{0.25F, 3})
        show(fg::math::exp(x)), show(fg::math::log(x)), show(fg::math::tanh(x)),
            show(fg::kernels::plain::sqrt(x));

    const auto model = fg::train<classifier>(kinds, fg::epochs{5}).model;
    const auto file = fg::save(model);
    for (std::size_t i = 0; i < file.size(); ++i) board::print(static_cast<int>(file.data()[i]));
    for (const float output : fg::quantize(model, kinds)({1, 2})) show(static_cast<double>(output));

    show(fg::rmse(fitted, numbers));
    show(fg::rmse(quantized, numbers));
    show(static_cast<double>(fg::bounds(fitted, range)[0].high));
    show(static_cast<double>(fg::bounds(quantized, range)[0].high));
    show(fg::prove(fitted, range, fg::output<0>.rises_with_input(0, 0), fg::budget{2}).shortfall);
}
