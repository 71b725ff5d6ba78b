#pragma once

#include <foregone/host/numbers.hpp>
#include <foregone/train/options/options.hpp>

#include <chrono>
#include <cstddef>
#include <cstdio>
#include <string>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace foregone::host {

/// On a terminal, one line that is drawn over and over. In a pipe or a log, which is what a build gives it,
/// whole lines and few of them.
class progress_bar {
public:
    bool open_ended = false; ///< The epochs to come are only the fewest that are possible.

    explicit progress_bar(std::FILE* stream = stdout) : progress_bar(stream, isatty(fileno(stream)) != 0) {}
    progress_bar(std::FILE* stream, bool terminal) : stream_(stream), terminal_(terminal) {}

    void show(const progress& now) { show(now, seconds_so_far()); }

    void show(const progress& now, double seconds) {
        const std::size_t filled = width * now.epoch / now.epochs;
        const double pause = terminal_ ? 0.1 : filled != filled_ ? 2 : 30;
        if (drawn_ && seconds - drawn_at_ < pause) return;
        draw(filled, "epoch " + detail::grouped(now.epoch) + (open_ended ? " of at least " : " of ") +
                         detail::grouped(now.epochs) + losses(now));
        drawn_at_ = seconds;
    }

    /// Training may settle before its last epoch, and is then complete all the same.
    void finish(const progress& last, std::size_t epochs) {
        const std::string time = detail::spelled(seconds_so_far(), std::chars_format::fixed, 1) + " s";
        draw(width, epochs == 0 ? time : detail::counted(epochs, "epoch") + " in " + time + losses(last));
        end_line();
    }

    void end_line() {
        if (terminal_ && drawn_) std::fputc('\n', stream_);
        std::fflush(stream_);
    }

private:
    using clock = std::chrono::steady_clock;
    static constexpr std::size_t width = 16; ///< leaves a line of 80 letters room for both losses

    std::FILE* stream_;
    bool terminal_;
    clock::time_point start_ = clock::now();
    bool drawn_ = false;
    double drawn_at_ = 0;
    std::size_t filled_ = 0, length_ = 0;

    [[nodiscard]] double seconds_so_far() const {
        return std::chrono::duration<double>(clock::now() - start_).count();
    }

    static std::string losses(const progress& now) {
        return ", loss " + detail::rounded(now.loss) +
               (now.validation_loss > 0 ? ", validation " + detail::rounded(now.validation_loss) : "");
    }

    void draw(std::size_t filled, const std::string& text) {
        std::string line = '[' + std::string(filled, '#') + std::string(width - filled, '.') + "] " + text;
        if (terminal_ && line.size() < length_) line.resize(length_, ' ');
        std::fprintf(stream_, terminal_ ? "\r%s" : "%s\n", line.c_str());
        std::fflush(stream_);
        drawn_ = true;
        filled_ = filled;
        length_ = line.size();
    }
};

} // namespace foregone::host
