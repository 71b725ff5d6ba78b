#ifdef FAST_MATH
// expect: without -ffast-math
#define __FAST_MATH__ 1
#endif

#include <foregone/prove.hpp>
#include <foregone/quantize.hpp>

namespace fg = foregone;

using net = fg::network<fg::input<2>, fg::dense<2, fg::relu>, fg::dense<1>>;
constexpr net distance{fg::units_by_inputs({{1, -1}, {-1, 1}}, {0, 0}), fg::units_by_inputs({{1, 1}}, {0})};
constexpr fg::box<2> unit{{0, 0}, {1, 0.75}};
static_assert(fg::prove<distance, unit, fg::output<0>.within(0, 1.001)>());

/// A layer without a form.
struct shift {
    template <class, std::size_t>
    using layer = shift;
    using scalar = float;
    using activation = fg::linear;
    static constexpr std::size_t inputs = 1024, outputs = 1024, multiply_accumulates = 0;

    static constexpr void forward(const auto& x, auto& z, std::size_t rows) {
        for (std::size_t r = 0; r < rows; ++r)
            for (std::size_t u = 0; u < outputs; ++u) z[r][u] = x[r][u] + 1;
    }
};

#ifdef REFUTED
// expect: refuted: the model fails
// expect: at_input<[^>]*1[.0e+]*.*gives_output<.*fails_by<[^>]*5
static_assert(fg::prove<distance, unit, fg::output<0>.within(-1, 0.5)>());
#endif

#ifdef NOT_MONOTONIC
// expect: refuted: the model fails
// expect: at_input<.*gives_output<.*at_input<.*gives_output<
static_assert(fg::prove<distance, unit, fg::output<0>.rises_with_input(0, 1e-4)>());
#endif

#ifdef OUT_OF_BUDGET
// expect: raise it with a last argument like budget
// expect: may_fail_by<.*after_boxes<1>
static_assert(fg::prove<distance, fg::box<2>{{0, 0}, {1, 1}}, fg::output<0>.within(0, 1), fg::budget{1}>());
#endif

#ifdef INVERTED_BOX
// expect: the box is inverted
static_assert(fg::prove<distance, fg::box<2>{{0, 1}, {1, 0}}, fg::output<0> >= 0>());
#endif

#ifdef OVERFLOW_ON_THE_WAY
// expect: may overflow
static_assert(fg::prove<distance, fg::around({0.0, 0.0}, 4e37), fg::output<0> >= 0>());
#endif

#ifdef WRONG_BOX
// expect: one range for each input
// expect: expected_count<2>.*box<1>
static_assert(fg::bounds(distance, fg::box<1>{{0}, {1}})[0].high <= 1);
#endif

#ifdef NO_SUCH_OUTPUT
// expect: an output that the model lacks
// expect: expected_count<1>.*given_count<2>
static_assert(fg::prove<distance, unit, fg::output<1> >= 0>());
#endif

#ifdef NOT_A_PROPERTY
// expect: this is no property
static_assert(fg::prove<distance, unit, (fg::output<0>)>());
#endif

#ifdef CHAINED_COMPARISON
// expect: write a range or an equality as output<0>.within
static_assert(fg::prove<distance, unit, (0 <= fg::output<0> <= 2) && fg::output<0> * fg::output<0> <= 4>());
#endif

#ifdef MONOTONICITY_AMONG_OTHERS
// expect: prove each rises_with_input.input, tolerance.
constexpr auto gap = fg::output<0>;
static_assert(
    fg::prove<distance, unit, (gap.rises_with_input(0, 2) && gap <= 2) || gap.falls_with_input(1)>());
#endif

#ifdef NOT_CALLED
// expect: overloaded function
static_assert(fg::prove<distance, unit, fg::output<0> <= -1>);
#endif

#ifdef TOO_FEW_RADII
// expect: wrong number of values
// expect: expected_count<3>.*given_count<2>
constexpr auto near_origin = fg::around({0.0, 0.0, 0.0}, {0.1, 0.2});
#endif

#ifdef DIFFERENCE_OVER_INVERTED_BOX
// expect: the box is inverted
static_assert(fg::largest_difference<distance, distance, fg::box<2>{{0, 1}, {1, 0}}>() < 0.1);
#endif

#ifdef NOT_A_MODEL
// expect: must be a network
static_assert(fg::prove<unit, unit, fg::output<0> >= 0>());
#endif

#ifdef NOT_AN_OPTION
// expect: prove takes budget
static_assert(fg::prove<distance, unit, fg::output<0> >= 0, 1000>());
#endif

#ifdef OPTION_GIVEN_TWICE
// expect: each once
static_assert(fg::bounds(distance, unit, fg::budget{1}, fg::budget{9})[0].high < 2);
#endif

#ifdef UNEQUAL_MODELS
// expect: the same floating-point scalar, inputs, categories and outputs
constexpr fg::network<fg::input<2>, fg::dense<3>> other{};
static_assert(fg::largest_difference<distance, other, unit>() < 0.1);
#endif

#ifdef MONOTONIC_DIFFERENCE
// expect: not of their difference
constexpr fg::difference none{distance, distance};
static_assert(fg::prove<none, unit, fg::output<0>.rises_with_input(0, 1e-4)>());
#endif

#ifdef CLASS_OF_INTEGERS
// expect: classifies before it rounds
constexpr fg::dataset<double, 2, 2, 1> samples{{{{0, 0}, {0}}, {{1, 1}, {0}}}};
constexpr auto quantized = fg::quantize<distance, samples>();
constexpr auto sensor = fg::integer_only<quantized>();
static_assert(fg::prove<sensor, unit, !fg::predicts(0) || fg::output<0> >= 0>());
#endif

#ifdef TOO_LARGE
// expect: natively with round brackets
// expect: weight_count<90900>
constexpr fg::network<fg::input<2>, fg::dense<300>, fg::dense<300>, fg::dense<1>> large{};
static_assert(fg::prove<large, unit, fg::output<0> >= 0>());
#endif

#ifdef TOO_MANY_STORED_WEIGHTS
// expect: natively with round brackets
// expect: weight_count<1048576>
template <>
struct foregone::layer_rule<shift> {
    static constexpr float weight(const shift&, std::size_t input, std::size_t unit) {
        return input == unit ? 1 : 0;
    }
    static constexpr float bias(const shift&, std::size_t) { return 1; }
};
constexpr fg::network<fg::input<1024>, shift> shifted{};
static_assert(fg::bounds<shifted, fg::box<1024>{}>()[0].high < 2);
#endif

#ifdef NO_FORM
// expect: give a layer a form
// expect: no_rule_for<shift>
constexpr fg::network<fg::input<1024>, shift> shifted{};
static_assert(fg::bounds<shifted, fg::box<1024>{}>()[0].high < 2);
#endif

#ifdef TOO_MANY_VALUES
// expect: 32,768 values in all layers
// expect: weight_count<0>.*value_count<45000>
constexpr fg::network<fg::input<30'000>, fg::max_pool<2>> long_row{};
static_assert(fg::bounds(long_row, fg::box<30'000>{})[0].high < 1);
#endif

#ifdef FIRST_BOX_TOO_DEAR
// expect: too much of the compiler's memory
// expect: estimated_millions_of_steps<[0-9]+>.*limit_in_millions<[0-9]+>
constexpr fg::network<fg::input<2>, fg::dense<150>, fg::dense<150>, fg::dense<2>, fg::dense<3000>> deep{};
static_assert(fg::bounds<deep, unit>()[0].high < 1);
#endif

#ifdef SEARCH_TOO_LONG
// expect: smaller budget or box, or run it natively
// expect: after_boxes<[0-9]+>.*limit_in_millions<1>
constexpr fg::difference none{distance, distance};
static_assert(fg::bounds<none, unit, fg::budget{1'000'000}, fg::work_limit{1}>()[0].high < 1);
#endif

#ifdef SOFTMAX_TOO_WIDE
// expect: a softmax of 100 units; run it natively
// expect: steps_in_one_piece<611555>.*most_steps<600000>
constexpr fg::network<fg::input<2>, fg::dense<101, fg::softmax>> wide{};
static_assert(fg::prove<wide, unit, fg::output<0> >= 0>());
#endif

#ifdef CONVOLUTION_TOO_LONG
// expect: convolutions of 6,000 products
#include "graphs.hpp"
constexpr fg::network<fg::input<500>, convolution<30, fg::relu>, fg::dense<1>> filter{};
static_assert(fg::bounds<filter, fg::box<500>{}>()[0].high < 1);
#endif

#ifdef TOO_MANY_CLASSES
// expect: a layer is too wide
constexpr fg::network<fg::input<2>, fg::dense<400>> wide{};
static_assert(fg::prove<wide, unit, fg::same_class>());
#endif

#ifdef NOT_A_CONDITION
// expect: inequalities between inputs
static_assert(fg::prove<distance, unit.where(fg::input_value<0> >= 0.5 || fg::input_value<1> >= 0.5),
                        fg::same_class>());
#endif

#ifdef EQUALITY_AS_CONDITION
// expect: an equality write input_value<0>.within
static_assert(fg::prove<distance, unit.where(fg::input_value<0> == 1), fg::same_class>());
#endif

#ifdef NO_SUCH_INPUT
// expect: an input that the model lacks
// expect: expected_count<2>.*given_count<3>
static_assert(fg::prove<distance, unit, fg::output<0> >= fg::input_value<2>>());
#endif

#ifdef WRONG_NOISE
// expect: one for each input of the model
constexpr fg::dataset<double, 1, 2, 1> origin{};
static_assert(fg::stable_share<distance, origin, fg::sensor_noise{1, 2, 3}>() > 0.9);
#endif

#ifdef FRONT_WITHOUT_RULE
// expect: start behind it
#include <foregone/signal.hpp>
constexpr fg::network<fg::input<2, 1>, fg::features<fg::maximum>, fg::dense<1>> summary{};
static_assert(fg::prove<summary, unit, fg::same_class>());
#endif

#ifdef NO_RULE
// expect: specialise activation_rule
// expect: no_rule_for<square>
struct square {
    static constexpr float value(float z) { return z * z; }
    static constexpr float slope(float z, float) { return 2 * z; }
};
constexpr fg::network<fg::input<2>, fg::dense<1, square>> own{};
static_assert(fg::prove<own, unit, fg::output<0> >= 0>());
#endif

#ifdef AFTER_AN_EARLIER_ERROR
// expect: an earlier error
constexpr fg::refused missing{};
static_assert(fg::prove<missing, unit, fg::same_class>() && fg::bounds<missing, unit>()[0].low >= 0);
static_assert(fg::largest_difference<distance, missing, unit>() < 0.1);
static_assert(false, "an earlier error");
#endif

#ifdef NOT_CONSTEXPR
// expect: declare this model or data set constexpr
auto changing = distance;
static_assert(fg::prove<changing, unit, fg::output<0> >= 0>());
#endif
