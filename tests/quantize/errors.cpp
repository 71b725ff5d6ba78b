#include <foregone/model.hpp>
#include <foregone/quantize.hpp>

namespace fg = foregone;

using net = fg::network<fg::input<2>, fg::dense<1>>;
constexpr net model{fg::inputs_by_units({{1}, {20}}, {0})};
constexpr fg::dataset<double, 2, 2, 1> data{{{{0, 0}, {0}}, {{1, 9}, {0}}}};
constexpr auto quantized = fg::quantize<model, data>();
static_assert(quantized({1, 9})[0] > 180);

struct mystery_layer : fg::dense_layer<float, 2, 1, fg::linear> {
    struct form {};
};
struct mystery {
    template <class, std::size_t>
    using layer = mystery_layer;
};
struct sparsemax : fg::softmax {};

#ifdef UNKNOWN_LAYER
// expect: declare its form
// expect: in_layer<0>.*mystery_layer
constexpr fg::network<fg::input<2>, mystery> odd{};
constexpr auto made = fg::quantize<odd, data>();
constexpr auto sensor = fg::integer_only<made>();
static_assert(fg::quantization_error<odd, made, data>().largest < 0.1 && sensor.classify({1, 2}) == 0);
#endif

#ifdef UNKNOWN_JOINT_ACTIVATION
// expect: element-wise activations, softmax and log_softmax
// expect: in_layer<0>.*sparsemax
constexpr fg::network<fg::input<2>, fg::dense<2, sparsemax>> odd{};
const bool made = static_cast<bool>(fg::quantize(odd, data));
#endif

#ifdef TOO_WIDE
// expect: at most 16384 inputs
// expect: in_layer<1>.*given_count<16385>
constexpr fg::network<fg::input<2>, fg::dense<16385>, fg::dense<1>> wide{};
constexpr auto made = fg::quantize<wide, data>();
#endif

#ifdef OTHER_COLUMNS
// expect: network_inputs<2>.*input_columns<3>
constexpr fg::dataset<double, 1, 3, 1> other{};
constexpr auto made = fg::quantize<model, other>();
#endif

#ifdef SWAPPED_ARGUMENTS
// expect: a float network, then the data
constexpr auto made = fg::quantize<data, model>();
#endif

#ifdef INFINITE_INPUT
// expect: infinite or NaN
// expect: data_row<2>
constexpr fg::dataset<double, 2, 2, 1> holed{{{{0, 0}, {0}}, {{1, __builtin_inf()}, {0}}}};
constexpr auto made = fg::quantize<model, holed>();
#endif

#ifdef SWAPPED_MODELS
// expect: a float model, then the int8 model
static_assert(fg::quantization_error<quantized, model, data>().largest < 0.1);
#endif

#ifdef TOO_FEW_INPUTS
// expect: expected_count<2>.*given_count<1>
constexpr auto y = quantized({1});
#endif

#ifdef FLOAT_MODEL_TO_INTEGERS
// expect: takes the result of fg::quantize
constexpr auto sensor = fg::integer_only<model>();
#endif

#ifdef OUTPUT_SCALE_TOO_LARGE
// expect: choose smaller fg::scales
// expect: output_number<1>
constexpr auto sensor = fg::integer_only<quantized, fg::scales{.outputs = 1e8}>();
static_assert(sensor({1, 2})[0] > 0);
#endif

#ifdef FLOAT_READINGS
// expect: takes integer readings
constexpr auto y = fg::integer_only<quantized>()(fg::vector{0.5F, 1.F});
#endif

#ifdef ZERO_SCALE
// expect: between 1e-9 and 1e9
constexpr auto sensor = fg::integer_only<quantized, fg::scales{.inputs = 0}>();
#endif

#ifdef TOO_MANY_ROWS
// expect: fewer rows, or use FOREGONE_QUANTIZE
// expect: estimated_millions_of_steps<[0-9]+>.*limit_in_millions<[0-9]+>
constexpr fg::network<fg::input<2>, fg::dense<300>, fg::dense<300>> large{};
constexpr fg::dataset<double, 300, 2, 1> many{};
constexpr auto made = fg::quantize<large, many>();
#endif

#ifdef TOO_MANY_WEIGHTS
// expect: at most 1,000,000 multiply-accumulates
// expect: given_count<1002000>
constexpr fg::network<fg::input<2>, fg::dense<1000>, fg::dense<1000>> huge{};
FOREGONE_QUANTIZE(made, huge, data);
#endif

#ifdef TOO_MANY_STORED_WEIGHTS
// expect: at most 1,000,000 multiply-accumulates
// expect: given_count<1048576>
#include "shared_weight.hpp"
constexpr fg::network<fg::input<1024>, shared_weight> sparse{};
constexpr fg::dataset<double, 1, 1024, 1> row{};
constexpr auto made = fg::quantize<sparse, row>();
#endif

#ifdef TOO_MANY_OUTLIERS
// expect: inputs that have outliers
// expect: limit_in_millions<1>
constexpr fg::network<fg::input<2>, fg::dense<100>, fg::dense<100>> large{};
constexpr auto glitched = [] {
    fg::dataset<double, 16, 2, 1> all{};
    all.rows[3].inputs = {65535, 65535};
    return all;
}();
constexpr auto made = fg::quantize<large, glitched, fg::work_limit{1}>();
#endif

#ifdef TOO_MANY_ROWS_TO_COMPARE
// expect: fewer rows, or call quantization_error
constexpr fg::dataset<double, 200'000, 2, 1> many{};
static_assert(fg::quantization_error<model, quantized, many>().largest < 0.1);
#endif

#ifdef OTHER_NAMES
// expect: other names, or another order, or other categories
constexpr fg::with_names<net, fg::model_names{{1}}> named{model};
constexpr fg::dataset<double, 2, 2, 1> swapped{{}, {}, {2}};
constexpr auto made = fg::quantize<named, swapped>();
#endif

#ifdef NOT_CONSTEXPR
// expect: declare this model or data set constexpr
auto changing = model;
constexpr auto made = fg::quantize<changing, data>();
#endif

#ifdef WHOLE_SPLIT
// expect: choose a part
constexpr struct {
    decltype(data) train, test;
} parts{data, data};
static_assert(fg::quantization_error<model, quantized, parts>().largest < 0.1);
#endif

#ifdef FLOATS_TO_CORE
// expect: a core takes int8_t codes
constexpr auto y = quantized.core(fg::vector{0.5F, 1.F});
#endif

#ifdef LONE_UNKNOWN_ACTIVATION
// expect: element-wise activations, softmax and log_softmax
// expect: before_written_layer<1>.*sparsemax
constexpr fg::network<fg::input<2>, fg::dense<2, fg::relu>, sparsemax> odd{};
constexpr auto made = fg::quantize<odd, data>();
#endif

#ifdef ACTIVATED_MAXIMUM
// expect: has no activation
// expect: in_layer<0>
struct squashing {
    template <class T, class Shape>
    struct layer : fg::max_pool<2>::layer<T, Shape> {
        using self = layer;
        using activation = fg::tanh;
    };
};
constexpr fg::network<fg::input<2>, fg::standardise, squashing> odd{};
constexpr auto made = fg::quantize<odd, data>();
#endif

#ifdef JOIN_WITH_ONE_FILTER
// expect: a filter for each output channel
struct stacking {
    template <class T, class A, class B>
    struct layer : fg::concatenate_layer<T, A, B> {
        using self = layer;
        static constexpr std::size_t filters = 1;
    };
};
constexpr fg::network<fg::input<2>, fg::branches<stacking, fg::dense<1>, fg::dense<1>>> odd{};
constexpr auto made = fg::quantize<odd, data>();
#endif

#ifdef SOFTMAX_TOO_WIDE
// expect: at most 131071 units
using wide = fg::network<fg::input<2>, fg::dense<131072, fg::softmax>>;
bool made(const wide& odd) { return static_cast<bool>(fg::quantize(odd, data)); }
#endif

#ifdef ROW_TOO_LARGE
// expect: more than a compiler evaluates at once
#include "../convolution.hpp"
constexpr fg::network<fg::input<1024>, convolution<128>> long_filter{};
constexpr fg::dataset<double, 1, 1024, 1> row{};
constexpr auto made = fg::quantize<long_filter, row>();
#endif

#ifdef NO_DATA
// expect: write quantize<model, data>
constexpr auto wrong = fg::quantize<model>();
#endif
