// digits <spoken_digits_0to3.csv>
#include "seeds.hpp"

#include <cstdint>

// The longest clip has 5148 samples, so each is one window.
constexpr std::size_t length = 5200;

template <class... More>
using net =
    fg::network<fg::input<length, 1>, fg::mfcc<8000>, fg::features<fg::mean, fg::standard_deviation, More...>,
                fg::dense<32, fg::relu>, fg::dense<4, fg::softmax>>;

int main(int, char** files) { // NOLINT(bugprone-exception-escape): that prints the error
    const auto samples = fg::host::read_samples<net<>>(files[1], "digit", fg::recordings{"recording"},
                                                       fg::ignoring{"speaker"});
    const auto clips = fg::host::windows<length>(samples, fg::pad_short);
    const fg::holding_out_if later_takes{[](std::uint32_t recording) { return recording / 4 % 6 >= 4; }};
    const auto parts = fg::host::split(clips, later_takes);
    report_seeds<net<>>("digits, mean and deviation", parts);
    report_seeds<net<fg::minimum, fg::maximum>>("digits, with minimum and maximum too", parts);
}
