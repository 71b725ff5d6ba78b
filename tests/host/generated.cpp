// What an optimised recipe wrote is, bit for bit, what the compiler makes of the same file.
#include "net.hpp"

#include <foregone/foregone.hpp>

#include <awkward_csv.hpp>
#include <awkward_fgw.hpp>
#include <written.hpp>

#include <bit>
#include <cstdint>

constexpr auto data = fg::read_csv<awkward_csv, "state", fg::categories_of<net>>();
constexpr auto trained = fg::train<net, data, fg::epochs{20}>();
constexpr auto loaded = fg::load_trained<net, awkward_fgw>();

static_assert(loaded == trained);
static_assert(loaded.classes[0] == R"(<script>"x" & y</script>)" && loaded.classes[2] == "}; #error");
static_assert(fg::loss<loaded, written>() == fg::loss<trained, data>());

static_assert(written.size() == data.size() && written.classes[1] == data.classes[1]);
static_assert(written.input_names == data.input_names && written.target_names == data.target_names);
static_assert([] {
    for (std::size_t r = 0; r < data.size(); ++r)
        if (std::bit_cast<std::uint64_t>(written.rows[r].inputs[0]) !=
                std::bit_cast<std::uint64_t>(data.rows[r].inputs[0]) ||
            written.rows[r].label != data.rows[r].label)
            return false;
    return true;
}());
