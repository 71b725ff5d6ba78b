// wrist <wrist_exercises.csv>
#include "seeds.hpp"

template <class... Statistics>
using net = fg::network<fg::input<256, 3>, fg::features<Statistics...>, fg::dense<16, fg::relu>,
                        fg::dense<4, fg::softmax>>;

int main(int, char** files) { // NOLINT(bugprone-exception-escape): that prints the error
    const auto samples = fg::host::read_samples<net<fg::mean>>(
        files[1], "activity", fg::recordings{"session", "recording"}, fg::ignoring{"ms"});
    const auto clips = fg::host::windows<256>(samples, fg::hop{64});
    const auto parts = fg::host::split(clips, fg::holding_out{2});
    report_seeds<net<fg::standard_deviation, fg::bands<6>>>("wrist, deviation and bands", parts);
    report_seeds<net<fg::mean, fg::standard_deviation, fg::bands<6>>>("wrist, with the mean too", parts);
}
