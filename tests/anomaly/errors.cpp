#include <foregone/anomaly.hpp>
#include <foregone/data.hpp>

namespace fg = foregone;

[[maybe_unused]] constexpr fg::network<fg::input<2>, fg::dense<2>> copier{
    fg::inputs_by_units({{1, 0}, {0, 1}}, {0, 0})};
constexpr char states_csv[] = "a,b,state\n1,6,ok\n2,8,ok\n3,6,ok\n2,12,fault\n";
constexpr auto states = fg::read_csv<states_csv, "state">();
[[maybe_unused]] constexpr auto ok = fg::normal_rows<states, "ok">();

#ifdef NOT_AN_AUTOENCODER
// expect: as many outputs as inputs
constexpr fg::network<fg::input<2>, fg::dense<1>> regressor{};
constexpr auto made = fg::make_detector<regressor, ok>();
static_assert(made({1, 2}).score < 1);
#endif

#ifdef LABELLED_ROWS
// expect: normal_rows
constexpr auto made = fg::make_detector<copier, states>();
#endif

#ifdef MISSPELT_NORMAL_CLASS
// expect: no row of this class
constexpr auto fine = fg::normal_rows<states, "fine">();
constexpr auto made = fg::make_detector<copier, fine>();
#endif

#ifdef TOO_FEW_ROWS_TO_QUANTIZE
// expect: twice that to quantize
constexpr auto made = fg::make_detector<copier, ok, fg::false_alarms{0.25}>();
constexpr auto small = fg::quantize<made, ok>();
#endif

#ifdef MISSPELT_CLASS
// expect: no such class
static_assert(fg::recall<copier, states, "falt">() > 0.9);
#endif

#ifdef THRESHOLD_WITHOUT_CLASS
// expect: name the class
constexpr auto level = fg::threshold<copier, states>();
static_assert(fg::recall<copier, states, level>() > 0.9);
#endif

#ifdef OPTION_OF_ANOTHER_METRIC
// expect: does not take this option
static_assert(fg::rmse<copier, ok, "ok">() < 1);
#endif
