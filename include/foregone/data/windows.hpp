#pragma once

/// `windows`: from a row for each sample to a row for each window. Both kinds of brackets run the job of
/// windows/placing.hpp twice, first to count the windows.

#include <foregone/data/dataset.hpp>
#include <foregone/data/mistakes.hpp>
#include <foregone/data/windows/placing.hpp>
#include <foregone/data/windows/view.hpp>
#include <foregone/support/options.hpp>
#include <foregone/support/problems.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

template <std::size_t>
struct samples_in_recording;

FOREGONE_MISTAKE(not_an_option_of_windows, "after a length of at least 1, windows takes one hop{samples}, "
                                           "one ahead{samples}, and one of drop_short and pad_short");

/// True when there are windows. Otherwise it says what is wrong, and `data` is empty.
template <class View>
struct [[nodiscard]] window_result : window_status {
    View data{};
};

namespace detail {

template <std::size_t Length, class... Options>
concept options_of_windows =
    Length > 0 && ((option_of_windows<Options> && times_given<exactly<Options>, Options...> == 1) && ...);

template <std::size_t Length, class Data>
constexpr windows_of<Data, Length> view_of_windows(const Data& data, const placing_rules& settings,
                                                   const auto& end, const window_place* places) {
    const auto [inputs, targets] = column_names_of(data);
    return {{data.rows, places, settings.ahead},
            end.count,
            data.classes,
            inputs,
            targets,
            sample_rate_of(data),
            end.short_runs,
            settings.keeps_class};
}

template <const auto& Data, placing_rules Settings>
inline constexpr window_placing<std::remove_cvref_t<decltype(Data)>, no_places> counting_windows{Data,
                                                                                                 Settings};

template <const auto& Data, placing_rules Settings>
inline constexpr window_placing<std::remove_cvref_t<decltype(Data)>,
                                place_array<run_sliced<counting_windows<Data, Settings>>.count>>
    placing_windows{Data, Settings, !run_sliced<counting_windows<Data, Settings>>.several_groups};

} // namespace detail

/// The windows of `Length` samples in a constant data set: `windows<takes, 64, hop{16}>()`.
template <const auto& Data, std::size_t Length, auto... Options>
[[nodiscard]] constexpr auto windows() {
    if constexpr (constexpr auto mistake = data_mistake<Data>(); a_mistake<decltype(mistake)>) {
        return refuse(mistake);
    } else if constexpr (!detail::options_of_windows<Length, std::remove_cv_t<decltype(Options)>...>) {
        return refuse(error<not_an_option_of_windows<std::remove_cv_t<decltype(Options)>...>>);
    } else {
        constexpr auto settings = detail::placing_rules::of(Length, Data, Options...);
        if constexpr (constexpr window_status status =
                          run_sliced<detail::counting_windows<Data, settings>>.status;
                      status.row > 0) {
            return refuse(
                error<problem<status.problem, data_row<status.row>, samples_in_recording<status.samples>>>);
        } else if constexpr (!status) {
            return refuse(error<problem<status.problem>>);
        } else {
            constexpr auto& end = run_sliced<detail::placing_windows<Data, settings>>;
            return detail::view_of_windows<Length>(Data, settings, end, +end.places.cells);
        }
    }
}

/// The same, with their places in an array or a container of `window_place`. The result refers to that, and
/// to the samples' rows.
template <std::size_t Length, data_source Data, class Storage, class... Options>
    requires detail::options_of_windows<Length, Options...>
constexpr window_result<windows_of<Data, Length>> windows(const Data& data, Storage& storage,
                                                          const Options&... options) {
    const auto settings = detail::placing_rules::of(Length, data, options...);
    const auto counted = run_whole(detail::window_placing<Data, detail::no_places>{data, settings});
    if (!counted.status) return {counted.status};
    if (counted.count > detail::length(storage)) return {{window_problem::no_room}};
    window_place* const places = detail::first_of(storage);
    const auto end = run_whole(detail::window_placing<Data, detail::place_pointer>{
        data, settings, !counted.several_groups, {places}});
    return {{}, detail::view_of_windows<Length>(data, settings, end, places)};
}

/// The length is left out.
template <const auto& Data, std::same_as<hop> auto Hop, auto... Options>
constexpr refused windows() {
    return refuse(error<not_an_option_of_windows<decltype(Hop)>>);
}

/// The windows would outlive the samples.
template <std::size_t Length, data_source Data>
    requires std::is_array_v<decltype(Data::rows)>
void windows(const Data&& data, auto& storage, const auto&... options) = delete;

} // namespace foregone
