// Step 8: bytes turned into a type.
//
// Parsing needs no template tricks. An ordinary function reads the bytes into a plain value, the plan. That
// value is a constant, so its members can be template arguments, and a pack expansion makes them a type.
//
// In the library: io/import/compile_time.hpp and io/import/types.hpp, and data/csv/compiled.hpp.
#include <foregone/model.hpp>

#include <cstddef>
#include <cstdio>
#include <type_traits>
#include <utility>

namespace fg = foregone;

// The size of the plan cannot depend on the bytes, so it has room to spare and a count.
struct plan {
    struct entry {
        std::size_t width = 0;
        char activation = 0;
    };

    entry entries[8];
    std::size_t layers = 0; // after entry 0, the input
};

// Reads text like "4-8r-3s": the widths, each with a letter for its activation if it has one.
constexpr plan parse(const char* text) {
    plan read;
    for (; *text != 0; ++text) {
        plan::entry& last = read.entries[read.layers];
        if (*text == '-')
            ++read.layers;
        else if (*text >= '0' && *text <= '9')
            last.width = 10 * last.width + static_cast<std::size_t>(*text - '0');
        else
            last.activation = *text;
    }
    return read;
}

static_assert(parse("64-32r-10s").layers == 2 && parse("64-32r-10s").entries[1].width == 32);

// From a value to a type: with `if constexpr`, each branch may return a type of its own.
template <char Letter>
constexpr auto activation_for() {
    if constexpr (Letter == 'r')
        return fg::relu{};
    else if constexpr (Letter == 's')
        return fg::softmax{};
    else if constexpr (Letter == 0)
        return fg::linear{};
}

template <plan::entry Entry>
using layer_for = fg::dense<Entry.width, decltype(activation_for<Entry.activation>())>;

// From an array to a pack: `index_sequence` supplies 0, 1, 2 and so on to expand over.
template <plan Plan, std::size_t... I>
fg::network<fg::input<Plan.entries[0].width>, layer_for<Plan.entries[I + 1]>...>
    build(std::index_sequence<I...>);

// The bytes go by reference, or every message and symbol would spell them out.
template <const auto& Text>
using network_in = decltype(build<parse(Text)>(std::make_index_sequence<parse(Text).layers>{}));

// `foregone_embed` makes such an array of a file.
constexpr char classifier[] = "4-8r-3s";
constexpr char regressor[] = "1-16r-16r-1";

static_assert(std::is_same_v<network_in<classifier>,
                             fg::network<fg::input<4>, fg::dense<8, fg::relu>, fg::dense<3, fg::softmax>>>);
static_assert(network_in<regressor>::parameter_count == 2 * 16 + 17 * 16 + 17 * 1);

int main() { std::printf("\"%s\" is a type of %zu bytes\n", regressor, sizeof(network_in<regressor>)); }
