#include <foregone/model.hpp>

namespace fg = foregone;

using net = fg::network<fg::input<3>, fg::dense<2, fg::relu>>;
constexpr net model = net::random();
static_assert(model({1, 2, 3}).size() == 2);

#ifdef TOO_FEW_INPUTS
// expect: exactly as many inputs
// expect: expected_count<3>.*given_count<2>
constexpr auto output = model({1, 2});
#endif

#ifdef WRONG_ORIENTATION
// expect: inputs_by_units against units_by_inputs
// expect: layer_has<3, 2>.*weights_have<2, 3>
constexpr net written{fg::inputs_by_units({{1, 2, 3}, {4, 5, 6}}, {0, 0, 0})};
#endif

#ifdef TOO_FEW_BIASES
// expect: expected_count<2>.*given_count<1>
constexpr net written{fg::units_by_inputs({{1, 2, 3}, {4, 5, 6}}, {0})};
#endif

#ifdef WRONG_BATCH_WIDTH
// expect: expected_count<3>.*given_count<2>
constexpr auto outputs = model(fg::matrix<float, 5, 2>{});
#endif

#ifdef WRONG_RESULT_WIDTH
// expect: as long as the last layer is wide
// expect: expected_count<2>.*given_count<3>
void run(const float (*x)[3], float (*y)[3]) { model.infer(x, y, 10); }
#endif

#ifdef NO_INPUT
// expect: starts with input<N>
constexpr auto output = fg::network<fg::dense<4>, fg::dense<1>>::random()({1, 2});
#endif

#ifdef NO_LAYERS
// expect: at least one layer
constexpr auto output = fg::network<fg::input<2>>::random()({1, 2});
#endif

#ifdef NO_UNITS
// expect: at least one unit
// expect: dense<0, foregone::relu>
constexpr auto output = fg::network<fg::input<2>, fg::dense<0, fg::relu>, fg::dense<1>>::random()({1, 2});
#endif

#ifdef NO_ACTIVATION
// expect: not_an_activation<int>
constexpr auto output = fg::network<fg::input<2>, fg::dense<3, int>>::random()({1, 2});
#endif

#ifdef NO_LAYER
// expect: not_a_layer<int>
constexpr auto output = fg::network<fg::input<2>, fg::dense<3>, int, fg::dense<1>>::random()({1, 2});
#endif

#ifdef RESIDUAL_CHANGES_SHAPE
// expect: must end in the shape that it began with
// expect: shape<4, 4, 3>.*shape<2, 2, 3>
constexpr auto output =
    fg::network<fg::input<4, 4, 3>, fg::residual<fg::max_pool<2>>, fg::dense<1>>::random()({1, 2});
#endif

#ifdef CONCATENATED_POSITIONS_DIFFER
// expect: only in their last size
// expect: shape<3, 2>.*shape<6, 2>
fg::network<fg::input<6, 2>, fg::concatenate<fg::max_pool<2>, fg::relu>> joined;
#endif

#ifdef WINDOW_TOO_LARGE
// expect: window_does_not_fit<.*max_pool<.*3.*shape<4, 2, 1>
fg::network<fg::input<4, 2, 1>, fg::max_pool<3>, fg::dense<1>> pooled;
#endif

#ifdef NO_SUCH_LAYER
// expect: as they were written
// expect: in_layer<1>.*written_layers<1>
const auto& second = model.written_layer<1>();
#endif

template <class Layer>
struct just {
    template <class T, std::size_t Inputs>
    using layer = Layer;
};

struct sizes_only {
    using scalar = float;
    using activation = fg::linear;
    static constexpr std::size_t inputs = 2, outputs = 2, multiply_accumulates = 2;
};

struct doubling : sizes_only {
    static constexpr void forward(const auto& x, auto& z, std::size_t rows) {
        for (std::size_t r = 0; r < rows; ++r) z[r][0] = z[r][1] = 2 * x[r][0];
    }
};

#ifdef LACKS_FORWARD
// expect: layer_lacks<.*member::forward, sizes_only>
constexpr auto output = fg::network<fg::input<2>, just<sizes_only>>::random()({1, 2});
#endif

#ifdef LACKS_PARAMETERS
// expect: layer_lacks<.*member::parameters, learner>
struct learner : doubling {
    constexpr void initialise(fg::random_source&) {}
};
constexpr auto output = fg::network<fg::input<2>, just<learner>>::random()({1, 2});
#endif

#ifdef LACKS_ADD_GRADIENT
// expect: layer_lacks<.*member::add_gradient, learner>
struct learner : doubling {
    fg::matrix<float, 1, 1> parameters{};
    constexpr void initialise(fg::random_source&) {}
};
constexpr auto output = fg::network<fg::input<2>, just<learner>>::random()({1, 2});
#endif

#ifdef LACKS_TERMS
// expect: layer_lacks<.*member::terms, formed>
struct formed : doubling {
    using form = fg::forms::weighted_sums;
};
constexpr auto output = fg::network<fg::input<2>, just<formed>>::random()({1, 2});
#endif

#ifdef SOURCE_OF_ANOTHER_TYPE
// expect: layer_lacks<.*member::source, formed>
struct formed : doubling {
    using form = fg::forms::weighted_sums;
    static constexpr std::size_t terms = 2, filters = 1;
    static constexpr int source(int /*output*/, int /*term*/) { return 0; }
    static constexpr float weight(std::size_t /*term*/, std::size_t /*filter*/) { return 1; }
    static constexpr float bias(std::size_t /*filter*/) { return 0; }
};
constexpr auto output = fg::network<fg::input<2>, just<formed>>::random()({1, 2});
#endif

#ifdef WRONG_OUTPUT_SHAPE
// expect: wrong_output_shape<.*shape<3, 1>.*expected_count<2>
struct shaped : doubling {
    using output_shape = fg::shape<3, 1>;
};
constexpr auto output = fg::network<fg::input<2>, just<shaped>>::random()({1, 2});
#endif

#ifdef LAYER_WITHOUT_DESCRIPTION
// expect: layer_needs_description<doubling>
constexpr auto output = fg::network<fg::input<2>, doubling>::random()({1, 2});
#endif

#ifdef ACTIVATION_NOT_STATIC
// expect: a static value
struct twice {
    constexpr float value(float z) const { return 2 * z; }
    constexpr float slope(float /*z*/, float /*a*/) const { return 2; }
};
constexpr auto output = fg::network<fg::input<2>, fg::dense<1>, twice>::random()({1, 2});
#endif

#ifdef LAYER_DOES_NOT_FIT
// expect: layer_does_not_fit<.*shape<2>.*shape<3>
constexpr auto output = fg::network<fg::input<3>, just<doubling>>::random()({1, 2, 3});
#endif

#ifdef INTEGER_SCALAR
// expect: float or double
constexpr auto output = fg::basic_network<int, fg::input<2>, fg::dense<1>>::random()({1, 2});
#endif

[[maybe_unused]] constexpr fg::vector two{1, 2};

#ifdef PREDICT_TOO_FEW_INPUTS
// expect: expected_count<3>.*given_count<2>
static_assert(fg::argmax(fg::predict<model, two>()) == 1);
#endif

#ifdef PREDICT_ROW_FIRST
// expect: predict takes a model, and then
static_assert(fg::predict<two, model>()[0] > 0);
#endif

#ifdef PREDICT_LAYER_TOO_LARGE
// expect: give it a forward_part
struct heavy : doubling {
    static constexpr std::size_t multiply_accumulates = 100'000;
};
constexpr fg::network<fg::input<2>, just<heavy>> slow{};
static_assert(fg::predict<slow, two>()[0] > 0);
#endif

#ifdef CATEGORIES_OF_NO_INPUT
// expect: for inputs that count from 0
#include <foregone/layers/one_hot.hpp>
[[maybe_unused]] constexpr fg::network<fg::input<2>, fg::one_hot<fg::categories{2, "on", "off"}>,
                                       fg::dense<1>> geared{};
#endif

#ifdef NO_SUCH_CATEGORY
// expect: no category of this name
#include <foregone/layers/one_hot.hpp>
constexpr fg::network<fg::input<2>, fg::one_hot<fg::categories{1, "on", "off"}>, fg::dense<1>> geared{};
[[maybe_unused]] constexpr auto y = geared({1, fg::category<geared, 1, "of">()});
#endif

#ifdef POINTER_TO_INPUTS
// expect: a pointer does not say how many numbers it has
float first_output(const float* x) { return fg::network<fg::input<2>, fg::dense<1>>{}(x)[0]; }
#endif

#ifdef ARRAY_OF_ARRAYS
// expect: one flat row
float first_output(const float (&x)[4][3]) { return fg::network<fg::input<4, 3>, fg::dense<1>>{}(x)[0]; }
#endif
