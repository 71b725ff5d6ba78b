/// Training at run time reaches the bits that the compiler reached. Where there is a fused multiply-add, a
/// product that has lost its FOREGONE_UNFUSED fails here, or in the search of the image for that instruction.

#include "expect.hpp"

#include <foregone/data.hpp>
#include <foregone/train.hpp>

namespace fg = foregone;

namespace {

constexpr std::size_t rows = 10;

/// Synthetic. Whole numbers divided at run time are the same under -fsingle-precision-constant.
constexpr double thousandths(int count) { return count / double{1000}; }

constexpr auto x = [] {
    fg::random_source source{fg::seed{7}};
    fg::matrix<float, rows, 3> drawn;
    for (auto& row : drawn.rows)
        for (float& cell : row) cell = source.uniform(-3.F, 5.F);
    return drawn;
}();
constexpr auto numbers = fg::make_dataset(x, x* fg::matrix<float, 3, 2>{{1, -2}, {0.3F, 0.1F}, {-1, 0.7F}});
constexpr auto kinds = fg::make_dataset(x, {0, 1, 2, 0, 1, 2, 2, 1, 0, 0}, fg::class_list{"a", "b", "c"});
constexpr auto answers = fg::make_dataset(x, {0, 1, 1, 0, 1, 0, 0, 1, 0, 0}, fg::class_list{"no", "yes"});

/// Enough rows to be taken for a sample.
constexpr auto rare_answers = [] {
    fg::dataset<float, 2 * rows, 3, 1> doubled{};
    for (std::size_t r = 0; r < 2 * rows; ++r) doubled.rows[r] = {x[r / 2], {x[r / 2][0] > 3 ? 1.F : 0.F}};
    return doubled;
}();

template <class... Layers>
using net = fg::network<fg::input<3>, Layers...>;

/// A copy that the optimiser cannot see into, so that it cannot do the work itself.
template <const auto& Data>
const auto& unknown() {
    static auto copy = Data;
    asm volatile("" ::"r"(&copy) : "memory");
    return copy;
}

template <class Net, const auto& Data, auto... Options>
constexpr auto seen = fg::train<Net, Data, Options...>();

template <class Net, const auto& Data, auto... Options>
bool agrees() {
    constexpr const auto& model = seen<Net, Data, Options...>;
    constexpr auto loss = fg::loss(model, Data);
    const auto result = fg::train<Net>(unknown<Data>(), Options...);
    return result && result.model == model && fg::loss(result.model, unknown<Data>()) == loss;
}

/// In double, so that no rounding to float at the end hides a difference.
using solved = fg::basic_network<double, fg::input<3>, fg::dense<4, fg::sigmoid>, fg::dense<2>>;

constexpr double error_after_stream(const decltype(numbers)& data) {
    fg::ope_stream stream{seen<solved, numbers, fg::ope_prop{}>};
    for (const auto& row : data.rows)
        if (!stream.add(row.inputs, 2 * row.targets)) return -1;
    return fg::rmse(stream.refitted(), data);
}

} // namespace

int main() {
    expect(agrees<net<fg::dense<8, fg::relu>, fg::dense<4, fg::tanh>, fg::dense<3, fg::softmax>>, kinds,
                  fg::epochs{8}, fg::batch{3}, fg::linear_decay{thousandths(170)}>(),
           "Adam, a schedule, and cross-entropy");
    expect(
        agrees<net<fg::dense<4, fg::elu>, fg::dense<4, fg::leaky_relu>, fg::dense<2>>, numbers, fg::epochs{8},
               fg::sgd{thousandths(30), thousandths(900)}, fg::weight_decay{thousandths(700)}, fg::huber{}>(),
        "momentum, weight decay, and Huber's loss");
    expect(agrees<net<fg::dense<4, fg::log_softmax>, fg::dense<4, fg::softmax>, fg::dense<1, fg::sigmoid>>,
                  answers, fg::epochs{8}, fg::sgd{thousandths(300)}>(),
           "plain descent, through softmax");
    expect(agrees<net<fg::dense<3, fg::relu>, fg::dense<1, fg::sigmoid>>, rare_answers,
                  fg::class_weights{1, 2}>(),
           "settling, the penalty, and class weights");
    expect(agrees<solved, numbers, fg::ope_prop{}>(), "OPE Prop");

    constexpr double error = error_after_stream(numbers);
    expect(error > 0 && error_after_stream(unknown<numbers>()) == error, "OPE Prop, a sample at a time");
    return failures;
}
