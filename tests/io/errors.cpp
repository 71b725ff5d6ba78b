#include <foregone/io/slots.hpp>
#include <foregone/model.hpp>
#include <version1_fgw.hpp>
#include <version2_fgw.hpp>

namespace fg = foregone;

template <class... Layers>
using scaled = fg::network<fg::input<2>, fg::standardise, Layers...>;
using hidden = fg::dense<3, fg::leaky_relu>;
using net = scaled<hidden, fg::dense<1, fg::sigmoid>>;

#ifdef OTHER_SIZE
// expect: load into the type that was saved
// expect: layer_in_file<1>.*file_has<2, 3>.*model_has<2, 4>
constexpr auto model =
    fg::load<scaled<fg::dense<4, fg::leaky_relu>, fg::dense<1, fg::sigmoid>>, version1_fgw>();
static_assert(model({1, 2})[0] > 0);
#endif

#ifdef OTHER_ACTIVATION
// expect: another kind or activation
// expect: layer_in_file<2>
constexpr auto model = fg::load<scaled<hidden, fg::dense<1>>, version1_fgw>();
#endif

#ifdef UNTRAINED_TYPE
// expect: fg::trained<net>
// expect: file_has<3>.*model_has<2>
constexpr auto model = fg::load<fg::network<fg::input<2>, hidden, fg::dense<1, fg::sigmoid>>, version1_fgw>();
#endif

#ifdef CORRUPTED
// expect: save it again
// expect: load_problem::corrupted
constexpr auto damaged = [] {
    auto file = fg::save(net{});
    file.bytes[200] ^= 1;
    return file;
}();
constexpr auto model = fg::load<net, damaged>();
#endif

#ifdef UNNAMED_ACTIVATION
// expect: needs_name<square>
// expect: char name
struct square {
    static constexpr float value(float z) { return z * z; }
    static constexpr float slope(float z, float) { return 2 * z; }
};
constexpr auto file = fg::save(fg::network<fg::input<2>, fg::dense<1, square>>{});
#endif

#ifdef SLOTS_TOO_SMALL
// expect: enlarge the slots
// expect: expected_count<240>.*given_count<128>
struct pages {
    static constexpr std::size_t slot_size = 128, block_size = 8;
    const unsigned char* read(std::size_t);
    bool erase(std::size_t);
    bool write(std::size_t, std::size_t, const unsigned char*);
};
bool keep(const net& model, pages& flash) { return fg::save_to_slots(model, flash); }
#endif

#ifdef NOT_CONSTEXPR
// expect: declare this model or data set constexpr
foregone::network<foregone::input<1>, foregone::dense<1>> changing;
constexpr auto unsaved = foregone::save<changing>();
#endif

constexpr fg::class_list renamed{"fault", "good"};
using updated = fg::with_names<net, fg::model_names{{}, fingerprint_of(renamed)}, renamed>;

#ifdef OTHER_CLASSES
// expect: other classes than the model
// expect: load_problem::other_classes
constexpr auto model = fg::load<updated, version2_fgw>();
#endif

#ifdef ASSIGNED_OTHER_NAMES
// expect: other classes or columns
void replace(updated& live) { live = fg::load<net, version2_fgw>(); }
#endif

#ifdef NOT_FINITE
// expect: infinite or NaN
// expect: layer_in_file<1>
constexpr auto broken = [] {
    net model;
    model.layer<1>().parameters(2, 2) = fg::math::infinity<float>;
    return model;
}();
constexpr auto file = fg::save<broken>();
#endif

#ifdef NOT_A_MODEL
// expect: a weights file holds a network
constexpr int number = 3;
constexpr auto file = fg::save<number>();
#endif

#ifdef LOADING_INTO_A_CONSTANT
// expect: declare it without const
bool update(const net& live) { return bool(fg::load(live, version1_fgw)); }
#endif

#ifdef FILE_IN_ROUND_BRACKETS
// expect: put the file in angle brackets
constexpr auto model = fg::load<net>(version1_fgw);
#endif
