/// Copies constants of each kind to RAM. `check_copy` asks that this takes a few instructions, and not some
/// for every weight.

#include <foregone/data.hpp>
#include <foregone/model.hpp>
#include <foregone/quantize.hpp>

#include <type_traits>

namespace fg = foregone;

using chain = fg::network<fg::input<16>, fg::dense<32, fg::relu>, fg::dense<2>>;
using branched =
    fg::network<fg::input<16>, fg::residual<fg::dense<16, fg::relu>>, fg::max_pool<2>, fg::dense<2>>;

constexpr auto data = [] {
    fg::matrix<float, 8, 16> rows;
    fg::random_source random{fg::seed{1}};
    for (auto& row : rows.rows)
        for (float& cell : row) cell = random.uniform(-1.F, 1.F);
    return fg::make_dataset(rows, fg::matrix<float, 8, 2>{});
}();

constexpr chain plain = chain::random();
constexpr branched pooled = branched::random();
constexpr auto plain_int8 = fg::quantize<plain, data>();
constexpr auto pooled_int8 = fg::quantize<pooled, data>();

template <const auto& Model>
using in_ram = std::remove_cvref_t<decltype(Model)>&;

void copy_all(in_ram<plain> first, in_ram<pooled> second, in_ram<plain_int8> third,
              in_ram<pooled_int8> fourth) {
    first = plain;
    second = pooled;
    third = plain_int8;
    fourth = pooled_int8;
}
