#pragma once

/// Where the windows of some samples lie. The job repeats:
///
/// 1. Find the end of a *run*: samples of one recording and, if that is the target, of one class.
/// 2. Place windows from its start, one every hop, for as long as they fit.

#include <foregone/data/dataset.hpp>
#include <foregone/data/windows/view.hpp>
#include <foregone/math/ordering.hpp>
#include <foregone/model/hop.hpp>
#include <foregone/support/options.hpp>
#include <foregone/support/problems.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone {

/// The target is that of the sample so many after the window's last, and may change within the window.
struct ahead {
    std::size_t samples;
};

/// What becomes of a recording that is shorter than a window. It is an error unless one of these is given.
/// Padding puts zeros behind it.
enum class short_recordings { refuse, drop, pad };
inline constexpr short_recordings drop_short = short_recordings::drop, pad_short = short_recordings::pad;

enum class window_problem { none, no_hop, text_channel, short_recording, no_windows, no_room };

FOREGONE_PROBLEM(window_problem::no_hop, "a hop is at least one sample");
FOREGONE_PROBLEM(window_problem::text_channel,
                 "a column of text cannot be a channel; if it tells the recordings apart, give it to "
                 "fg::recordings, and otherwise to fg::ignoring");
FOREGONE_PROBLEM(
    window_problem::short_recording,
    "this recording, or run of one class, is shorter than a window; give fg::pad_short or "
    "fg::drop_short, or fg::ahead{0} if the target is a quantity; and split only after cutting windows");
FOREGONE_PROBLEM(window_problem::no_windows, "no recording is as long as a window");
FOREGONE_PROBLEM(window_problem::no_room,
                 "the storage has too few places; one for each sample is always enough");

struct [[nodiscard]] window_status {
    window_problem problem = window_problem::none;
    std::size_t row = 0;     ///< the first of the short recording, counted from 1,
    std::size_t samples = 0; ///< and its length

    constexpr explicit operator bool() const { return problem == window_problem::none; }
    [[nodiscard]] constexpr const char* message() const { return message_of(problem); }
};

namespace detail {

template <class Option>
concept option_of_windows = times_given<exactly<Option>, hop, ahead, short_recordings> == 1;

struct placing_rules {
    std::size_t length, hop, ahead;
    bool keeps_class;
    short_recordings if_short;

    template <class... Options>
    static constexpr placing_rules of(std::size_t length, const auto& data, const Options&... options) {
        return {length, pick<exactly<foregone::hop>>(options..., foregone::hop{length}).samples,
                pick<exactly<foregone::ahead>>(options..., foregone::ahead{0}).samples,
                data.classes.size() > 0 && times_given<exactly<foregone::ahead>, Options...> == 0,
                pick<exactly<short_recordings>>(options..., short_recordings::refuse)};
    }
};

/// Room for so many places, or a pointer to the caller's. With none, a job only counts.
template <std::size_t Count>
struct place_array {
    window_place cells[Count]{};
};
struct place_pointer {
    window_place* cells = nullptr;
};
struct no_places {};

template <data_source Data, class Places>
struct window_placing {
    const Data& data;
    placing_rules settings;
    bool runs_are_groups = false; ///< as they are where all samples have one group
    Places empty{};

    struct state {
        Places places;
        window_status status{};
        std::size_t first = 0, end = 0; ///< of the run, as far as it is known
        std::size_t next = 0;           ///< window in it
        bool placing = false, several_groups = false;
        std::size_t runs = 0, short_runs = 0, count = 0;
    };

    [[nodiscard]] constexpr state start() const {
        using enum window_problem;
        return {empty,
                {settings.hop == 0                        ? no_hop
                 : categorical_inputs_of(data).size() > 0 ? text_channel
                 : data.size() == 0                       ? no_windows
                                                          : none}};
    }
    [[nodiscard]] constexpr bool done(const state& now) const {
        return !now.status || now.first == data.size();
    }

    constexpr void advance(state& now, steps budget) const {
        for (; budget > 0 && !done(now); budget -= 60)
            if (now.placing)
                place(now);
            else
                find_end(now, budget);
        if (now.status && done(now) && now.count == 0) now.status = {window_problem::no_windows};
    }

private:
    /// Step 1.
    constexpr void find_end(state& now, steps& budget) const {
        const auto opening = data.rows[now.first];
        now.several_groups = now.several_groups || opening.group != data.rows[0].group;
        if constexpr (requires { data.rows.end_of_file(now.first); }) {
            now.end = data.rows.end_of_file(now.first);
            now.placing = true;
        } else {
            constexpr steps sample_cost = 6;
            const std::size_t limit =
                now.end + smaller(data.size() - now.end,
                                  static_cast<std::size_t>(smaller(budget, slice_budget) / sample_cost + 1));
            const auto& samples = data.rows;
            const std::size_t label = opening.label;
            const std::uint32_t group = opening.group, recording = opening.recording;
            const bool any_class = !settings.keeps_class;
            std::size_t end = now.end;
            while (end < limit && samples[end].group == group && samples[end].recording == recording &&
                   (any_class || samples[end].label == label))
                ++end;
            budget -= sample_cost * static_cast<steps>(end - now.end);
            now.end = end;
            now.placing = end < limit || end == data.size();
        }
    }

    /// Step 2, for one window.
    constexpr void place(state& now) const {
        const std::size_t left = now.end - now.next, usable = left - smaller(left, settings.ahead);
        const bool fits = usable >= settings.length;
        if (!fits && settings.if_short == short_recordings::refuse)
            return void(now.status = {window_problem::short_recording, now.first + 1, left});
        now.short_runs += fits ? 0 : 1;

        if (fits || (settings.if_short == pad_short && usable > 0)) {
            if constexpr (requires { now.places.cells; })
                now.places.cells[now.count] = {
                    now.next, static_cast<std::uint32_t>(smaller(usable, settings.length)),
                    runs_are_groups ? static_cast<std::uint32_t>(now.runs) : data.rows[now.first].group};
            ++now.count;
        }
        if (fits && usable - settings.length >= settings.hop) {
            now.next += settings.hop;
        } else {
            now.first = now.next = now.end;
            now.placing = false;
            ++now.runs;
        }
    }
};

} // namespace detail

} // namespace foregone
