#include <foregone/data.hpp>
#include <foregone/quantize.hpp>
#include <foregone/train.hpp>

#include "synthetic.hpp"

constexpr char pets_csv[] = "legs,mass,pet\n4,4,cat\n4,20,dog\n0,2,eel\n";
constexpr auto pets = fg::read_csv<pets_csv, "pet">();

using net = fg::network<fg::input<2>, fg::dense<3, fg::softmax>>;
using regressor = fg::network<fg::input<2>, fg::dense<4, fg::relu>, fg::dense<1>>;
constexpr auto good = fg::train<net, pets, fg::epochs{1}>();
static_assert(good.classes.size() == 3);

/// What a program goes on to do. After a mistake, none of it may add a second error.
#define USE(model)                                                                                           \
    constexpr auto small_##model = fg::quantize<model, pets>();                                              \
    static_assert(fg::accuracy<small_##model, pets>() >= fg::accuracy<model, pets>() - 0.5);                 \
    static_assert(0 <= 100 * fg::accuracy<model, pets>() &&                                                  \
                  small_##model.weight_bytes < 2 * (model).weight_bytes);                                    \
    float first_of_##model(float x) { return model({x, x})[0]; }                                             \
    const char* name_of_##model(float x) { return (model).classes[fg::argmax(model({x, x}))].data(); }

USE(good)

#ifdef WRONG_INPUT_WIDTH
// expect: input<N> must equal
// expect: network_inputs<5>.*input_columns<2>
constexpr auto model = fg::train<fg::network<fg::input<5>, fg::dense<3, fg::softmax>>, pets>();
USE(model)
#endif

#ifdef WRONG_CLASS_COUNT
// expect: a unit for each class
// expect: network_outputs<2>.*classes_in_data<3>
constexpr auto model = fg::train<fg::network<fg::input<2>, fg::dense<2, fg::softmax>>, pets>();
#endif

#ifdef SOFTMAX_OF_ONE
// expect: softmax needs two or more
constexpr auto model = fg::train<fg::network<fg::input<2>, fg::dense<1, fg::softmax>>, xor_table>();
#endif

#ifdef WRONG_WIDTH_AT_RUN_TIME
// expect: network_inputs<5>.*input_columns<2>
auto result = fg::train<fg::network<fg::input<5>, fg::dense<1>>>(xor_table);
#endif

#ifdef UNSUITED_LOSS
// expect: log_loss needs a sigmoid output
// expect: cross_entropy.*linear
constexpr auto model = fg::train<regressor, xor_table, fg::cross_entropy{}>();
#endif

#ifdef BARE_NUMBER
// expect: name what a number means
constexpr auto model = fg::train<net, pets, 100>();
#endif

#ifdef TWO_OPTIMISERS
// expect: each kind of option once
// expect: option_given_twice<.*sgd>
constexpr auto model = fg::train<net, pets, fg::sgd{}, fg::adam{}>();
#endif

#ifdef NEGATIVE_RATE
// expect: a rate is above 0
// expect: bad_option.*adam>
constexpr auto model = fg::train<net, pets, fg::adam{-0.1}>();
#endif

#ifdef RATE_TOO_HIGH
// expect: lower the learning rate
// expect: in_epoch<3>
constexpr auto model = fg::train<regressor, xor_table, fg::sgd{5}>();
static_assert(fg::loss_history<regressor, xor_table, fg::sgd{5}>()[0] < 1);
#endif

#ifdef RATE_ABSURD
// expect: training diverged
// expect: in_epoch<1>
constexpr auto model = fg::train<regressor, xor_table, fg::sgd{1e6}, fg::batch{1}>();
#endif

#ifdef DEAD_OUTPUT
// expect: units have died
// expect: output_number<1>
constexpr regressor zero{};
constexpr auto model = fg::train<zero, xor_table, fg::sgd{}, fg::epochs{2}>();
#endif

#ifdef TARGET_BEYOND_SIGMOID
// expect: use a linear output
// expect: data_row<2>.*data_column<1>
constexpr fg::dataset<double, 2, 1, 1> volts{{{{0}, {0.5}}, {{1}, {3.3}}}};
constexpr auto model = fg::train<fg::network<fg::input<1>, fg::dense<1, fg::sigmoid>>, volts>();
#endif

#ifdef INPUT_BEYOND_FLOAT
// expect: too large for the network's scalar
// expect: data_row<1>.*data_column<2>
constexpr fg::dataset<double, 1, 2, 1> huge{{{{0, 1e60}, {1}}}};
constexpr auto model = fg::train<regressor, huge>();
#endif

#ifdef INPUT_NOT_RESOLVED
// expect: loses the variation of this input column
// expect: data_column<2>
constexpr fg::dataset<double, 2, 2, 1> timed{{{{0, 1'700'000'000}, {0}}, {{1, 1'700'000'060}, {1}}}};
constexpr auto model = fg::train<regressor, timed>();
#endif

#ifdef CONFUSION_OF_SEVERAL_LABELS
// expect: exactly one class in each row
// expect: data_row<2>
constexpr fg::dataset<double, 2, 1, 2> lamps{{{{0}, {0, 1}}, {{1}, {1, 1}}}};
constexpr fg::network<fg::input<1>, fg::dense<2, fg::sigmoid>> zero{};
constexpr auto counts = fg::confusion<zero, lamps>();
#endif

#ifdef ALL_FROZEN
// expect: leave one to train
constexpr auto model = fg::train<net, pets, fg::frozen<0>{}>();
#endif

#ifdef FROZEN_LAYER_DOES_NOT_EXIST
// expect: in_layer<2>.*written_layers<2>
constexpr auto model = fg::train<regressor, xor_table, fg::frozen<0, 2>{}>();
#endif

#ifdef NO_TRAINABLE_LAYER
// expect: no layer of this network has weights
constexpr auto model = fg::train<fg::network<fg::input<2>, fg::max_pool<2>>, xor_table>();
USE(model)
#endif

#ifdef LAYER_LACKS_BACKWARD
// expect: member::backward.*squares
constexpr auto model = fg::train<fg::network<fg::input<2>, fg::dense<2>, squares, fg::dense<1>>, xor_table>();
USE(model)
#endif

#ifdef LAYER_LACKS_BACKWARD_AT_RUN_TIME
// expect: member::backward.*squares
auto result =
    fg::train<fg::network<fg::input<2>, fg::residual<fg::dense<2>, squares>, fg::dense<1>>>(xor_table);
#endif

#ifdef OPE_PROP_ON_A_JOIN
// expect: ends in a dense layer
// expect: add_layer
constexpr auto model =
    fg::train<fg::network<fg::input<2>, fg::add<fg::dense<1>, fg::dense<1>>>, xor_table, fg::ope_prop{}>();
#endif

#ifdef OPE_STREAM_ON_A_POOL
// expect: ope_stream needs a float network that ends in a dense layer
constexpr fg::network<fg::input<2>, fg::dense<2>, fg::max_pool<2>> pooled{};
fg::ope_stream stream{pooled};
float refit(float x) {
    return stream.add({x, x}, {x}) ? static_cast<float>(stream.refitted()({x, x})[0]) : x;
}
#endif

#ifdef OPE_PROP_ON_SOFTMAX
// expect: for softmax use adam or sgd
constexpr auto model = fg::train<net, pets, fg::ope_prop{}>();
#endif

#ifdef OPE_PROP_WITH_BATCHES
// expect: not_an_option_of_ope_prop<.*batch>
constexpr auto model = fg::train<regressor, xor_table, fg::ope_prop{}, fg::batch{2}>();
#endif

#ifdef TOO_MUCH_WORK
// expect: estimated_millions_of_steps<[0-9]+>.*limit_in_millions<50>
// expect: work_limit.*foregone_generate
constexpr auto model = fg::train<net, pets, fg::epochs{10'000'000}>();
#endif

#ifdef CANNOT_SETTLE
// expect: needs_at_least_epochs<600>
// expect: foregone_generate
constexpr auto model =
    fg::train<fg::network<fg::input<2>, fg::dense<90>, fg::dense<90>, fg::dense<1>>, xor_table>();
#endif

#ifdef CANNOT_SETTLE_ON_THE_WAY
// expect: cannot_settle<.*needs_at_least_epochs<[0-9]+>
// Its least 240 epochs are within the limit. But it is stuck on XOR, and that takes patience to tell.
using stuck = fg::network<fg::input<2>, fg::dense<12>, fg::dense<1, fg::sigmoid>>;
constexpr auto model = fg::train<stuck, xor_table, fg::work_limit{1}>();
#endif

#ifdef CLASS_WEIGHTS_FOR_NUMBERS
// expect: class_weights needs a network that picks one class
constexpr auto model = fg::train<regressor, xor_table, fg::class_weights{}>();
#endif

#ifdef TOO_FEW_CLASS_WEIGHTS
// expect: expected_count<3>.*given_count<2>
constexpr auto model = fg::train<net, pets, fg::class_weights{1, 5}>();
#endif

#ifdef TOO_MANY_PARAMETERS
// expect: parameters_in_network<
// expect: foregone_generate
constexpr auto model =
    fg::train<fg::network<fg::input<2>, fg::dense<900>, fg::dense<900>, fg::dense<1>>, xor_table>();
#endif

#ifdef TOO_MANY_LARGE_STATES
// expect: too_much_memory<.*estimated_megabytes<[0-9]+>
// expect: use round brackets.*foregone_generate
using large = fg::network<fg::input<2>, fg::dense<128, fg::relu>, fg::dense<128, fg::relu>, fg::dense<1>>;
FOREGONE_TRAIN(model, large, xor_table, fg::epochs{1000});
#endif

/// Few parameters, each used many times. The guards read only its declarations.
struct sliding_window {
    template <class T, std::size_t Inputs>
    struct layer {
        using scalar = T;
        using activation = fg::relu;
        static constexpr std::size_t inputs = Inputs, outputs = 1, multiply_accumulates = 250'000;

        fg::matrix<T, 1, 1> parameters{};

        constexpr void initialise(fg::random_source&) {}
        constexpr void forward(const auto&, auto&, std::size_t) const {}
        constexpr void backward(const auto&, const auto&, auto&, std::size_t) const {}
        constexpr void add_gradient(const auto&, const auto&, auto&, std::size_t) const {}
    };
};

#ifdef ROW_TOO_LARGE_TO_TRAIN
// expect: steps_for_one_row<[0-9]+>
// expect: run it natively
constexpr auto model = fg::train<fg::network<fg::input<2>, sliding_window>, xor_table>();
#endif

#ifdef ROW_TOO_LARGE_TO_SCORE
// expect: steps_for_one_row<[0-9]+>
constexpr fg::network<fg::input<2>, sliding_window> zero{};
FOREGONE_SCORE(miss, rmse, zero, xor_table);
#endif

#ifdef STAGED_MISTAKE
// expect: network_outputs<1>.*classes_in_data<3>
FOREGONE_TRAIN(model, regressor, pets);
#endif

#ifdef UNKNOWN_CLASS
// expect: a class that the model was not trained with
// expect: class_number<2>
constexpr char others_csv[] = "legs,mass,pet\n4,4,cat\n2,1,hen\n";
constexpr auto others = fg::read_csv<others_csv, "pet">();
static_assert(fg::accuracy<good, others>() > 0.5);
#endif

#ifdef SCORED_ON_OTHER_COLUMNS
// expect: network_inputs<2>.*input_columns<1>
constexpr fg::dataset<double, 1, 1, 1> narrow{};
static_assert(fg::rmse<good, narrow>() < 0.5);
#endif

#ifdef COLUMNS_IN_ANOTHER_ORDER
// expect: another order.*fg::inputs_from
constexpr char later_csv[] = "mass,legs,pet\n4,4,cat\n20,4,dog\n";
constexpr auto later = fg::read_csv<later_csv, "pet">();
static_assert(fg::accuracy<good, later>() > 0.5);
constexpr auto model = fg::train<good, later>();
USE(model)
#endif

#ifdef ACCURACY_OF_QUANTITIES
// expect: use rmse
// expect: data_row<2>
constexpr fg::dataset<double, 2, 2, 1> volts{{{{0, 0}, {0}}, {{1, 1}, {0.25}}}};
constexpr regressor zero{};
static_assert(fg::accuracy<zero, volts>() > 0.9);
#endif

#ifdef WRONG_DESCRIPTION
// expect: starts with input<N>
constexpr auto model = fg::train<fg::network<fg::dense<3, fg::softmax>>, pets>();
USE(model)
#endif

#ifdef DATA_NOT_CONSTEXPR
// expect: declare this model or data set constexpr
// expect: dataset<
auto changing = pets;
constexpr auto model = fg::train<net, changing>();
USE(model)
#endif

#ifdef MODEL_NOT_CONSTEXPR
// expect: declare this model or data set constexpr
// expect: with_names<
const auto model = good;
constexpr auto quantized = fg::quantize<model, pets>();
USE(model)
#endif

#ifdef CALL_LACKS_BRACKETS
// expect: with \(\)
constexpr auto uncalled = fg::read_csv<pets_csv, "pet">;
constexpr auto model = fg::train<net, uncalled>();
USE(model)
#endif

#ifdef TEXT_AS_DATA
// expect: with read_csv
constexpr auto model = fg::train<net, pets_csv>();
USE(model)
#endif

#ifdef SPLIT_AS_DATA
// expect: parts.train or parts.test
constexpr auto parts = fg::split<pets, fg::every_nth{3}>();
constexpr auto model = fg::train<net, parts>();
USE(model)
#endif

#ifdef NETWORK_AND_DATA_SWAPPED
// expect: the network first
constexpr auto model = fg::train<pets, net>();
USE(model)
#endif

#ifdef MODEL_AND_DATA_SWAPPED
// expect: the model first
static_assert(fg::accuracy<pets, good>() > 0.5);
#endif

#ifdef OPTION_WITHOUT_BRACES
// expect: write braces after it
// expect: cross_entropy>
constexpr auto model = fg::train<net, pets, fg::epochs{1}, fg::cross_entropy>();
USE(model)
#endif

#ifdef OPTION_IN_OTHER_BRACKETS
// expect: put the options where the data is
constexpr auto model = fg::train<net, pets>(fg::epochs{1});
USE(model)
#endif

#ifdef FAULTY_VALIDATION_FILE
// expect: no such column
constexpr auto others = fg::read_csv<pets_csv, "pett">();
constexpr auto model = fg::train<net, pets, fg::early_stopping{others}>();
USE(model)
#endif

#ifdef LARGE_JOB_IN_ROUND_BRACKETS
// expect: too_large_for_round_brackets
constexpr auto result = fg::train<net>(pets, fg::epochs{100'000});
#endif

#ifdef SLOW_TO_SETTLE_IN_ROUND_BRACKETS
// expect: too_large_for_round_brackets
using stuck = fg::network<fg::input<2>, fg::dense<12>, fg::dense<1, fg::sigmoid>>;
constexpr auto result = fg::train<stuck>(xor_table);
#endif

#ifdef VALIDATED_ON_SWAPPED_COLUMNS
// expect: another order
constexpr char later_csv[] = "mass,legs,pet\n4,4,cat\n20,4,dog\n";
constexpr auto later = fg::read_csv<later_csv, "pet">();
constexpr auto model = fg::train<net, pets, fg::early_stopping{later}>();
#endif

#ifdef CALIBRATED_ON_SWAPPED_COLUMNS
// expect: another order
constexpr char later_csv[] = "mass,legs,pet\n4,4,cat\n20,4,dog\n";
constexpr auto later = fg::read_csv<later_csv, "pet">();
constexpr auto model = fg::quantize<good, later>();
#endif

#ifdef INT8_SCORED_ON_SWAPPED_COLUMNS
// expect: another order
constexpr char later_csv[] = "mass,legs,pet\n4,4,cat\n20,4,dog\n";
constexpr auto later = fg::read_csv<later_csv, "pet">();
static_assert(fg::accuracy<small_good, later>() > 0.5);
#endif

[[maybe_unused]] constexpr char levels_csv[] = "x,level\n0,low\n1,high\n",
                                only_low_csv[] = "x,level\n0,low\n";
[[maybe_unused]] constexpr char celsius_csv[] = "x,celsius\n0,0.5\n1,1.5\n",
                                kelvin_csv[] = "x,kelvin\n0,273.65\n1,274.65\n";

#ifdef OTHER_CLASSES
// expect: give read_csv that list of classes
using gauge = fg::network<fg::input<1>, fg::dense<2, fg::softmax>>;
constexpr auto levels = fg::read_csv<levels_csv, "level">();
constexpr auto only_low = fg::read_csv<only_low_csv, "level">();
constexpr fg::trained<gauge> converted = fg::train<gauge, levels, fg::epochs{1}>();
static_assert(fg::accuracy<converted, only_low>() > 0.9);
#endif

#ifdef OTHER_TARGET_COLUMNS
// expect: the target columns have other names
constexpr auto celsius = fg::read_csv<celsius_csv, "celsius">();
constexpr auto kelvin = fg::read_csv<kelvin_csv, "kelvin">();
constexpr auto thermometer = fg::train<fg::network<fg::input<1>, fg::dense<1>>, celsius, fg::epochs{1}>();
static_assert(fg::rmse<thermometer, kelvin>() < 1);
#endif

#ifdef TIME_AS_A_CHANNEL
// expect: a column of times goes in fg::ignoring
// expect: shape<3, 1>.*window_samples<3>.*window_channels<2>
constexpr char log_csv[] = "ms,x,kind\n0,1,a\n1,2,a\n2,3,a\n";
constexpr auto samples = fg::read_csv<log_csv, "kind">();
constexpr auto clips = fg::windows<samples, 3>();
constexpr auto model = fg::train<fg::network<fg::input<3, 1>, fg::dense<2>>, clips>();
#endif

#ifdef RECURRENT_AFTER_LAST_STEP
// expect: before this one all_steps
constexpr auto model = fg::train<fg::network<fg::input<2, 1>, fg::gru<4>, fg::gru<4>, fg::dense<3>>, pets>();
#endif
