// The build runs this on the folders that `speak` has filled, one for each word.
#include "words_net.hpp"

#include <foregone/host.hpp>

#include <cstdio>

int main(int, char** files) { // NOLINT(bugprone-exception-escape): that prints the error, and stops the build
    const auto sounds = fg::host::read_wav<words_net>(files[1]);
    const auto parts = fg::host::split(fg::host::windows<word_length>(sounds, fg::pad_short));
    const auto model = fg::host::train<words_net>(parts.train);

    const double score = fg::accuracy(model, parts.test);
    std::printf("accuracy %.0f%% on %zu held-out clips\n", 100 * score, parts.test.size());
    fg::host::ensure(score >= 0.85, "the model mistakes too many words");
    fg::host::save(model, "words.fgw");
}
