/// Each core lays int8 weights out in its own way. All of them read the same file, and write it again.

#include "version3.hpp"

#include <board.hpp>
#include <foregone/io.hpp>
#include <version3_int8_fgw.hpp>

namespace {

constexpr int weights[4][4] = {
    {-127, 110, -93, 76}, {59, -42, 25, -8}, {9, -26, 43, -60}, {-77, 94, -111, 127}};

constexpr bool is_the_sample(const version3_int8& model) {
    bool same = model.input_codings[2].high == 3 && model.output_codings[1].step == 0.5F &&
                model.written_layer<0>().biases[0] == -1000 && model.written_layer<0>().multipliers[3] == 400;
    for (std::size_t input = 0; input < 4; ++input)
        for (std::size_t unit = 0; unit < 4; ++unit)
            same = same && model.written_layer<0>().weight(input, unit) == weights[input][unit];

    const auto file = fg::save(model);
    for (std::size_t at = 0; at < file.size(); ++at)
        same = same && file[at] == static_cast<unsigned char>(version3_int8_fgw[at]);
    return same && file.size() == sizeof version3_int8_fgw - 1;
}

constexpr auto built_in = fg::load<version3_int8, version3_int8_fgw>();
static_assert(is_the_sample(built_in));

} // namespace

int main() {
    version3_int8 live;
    constexpr auto expected = built_in({0.5F, -1, 2, 3});
    return fg::load(live, version3_int8_fgw) && is_the_sample(live) && live({0.5F, -1, 2, 3}) == expected ? 0
                                                                                                          : 1;
}
