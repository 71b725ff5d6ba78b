#pragma once

/// What may follow the data in the call of a metric, and which class that picks.

#include <foregone/data/classes.hpp>
#include <foregone/data/dataset.hpp>
#include <foregone/metrics/alarm.hpp>
#include <foregone/metrics/answer.hpp>
#include <foregone/metrics/losses.hpp>
#include <foregone/metrics/status.hpp>
#include <foregone/model/named.hpp>
#include <foregone/model/scales.hpp>
#include <foregone/support/fixed_string.hpp>
#include <foregone/support/options.hpp>
#include <foregone/support/refusal.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <utility>

namespace foregone {

/// Asks for the mean over the classes, also where they are 0 and 1.
struct all_classes {};

/// How many scores `auc` and `threshold` sort at a time in round brackets. They lie on the stack.
template <std::size_t Scores>
    requires(Scores > 0)
struct sort_capacity {
    static constexpr std::size_t scores = Scores;
};

FOREGONE_MISTAKE(wrong_metric_option, "this metric does not take this option for this model, or not twice");

namespace detail {

template <class Option>
inline constexpr bool is_fixed_string = false;
template <std::size_t Size>
inline constexpr bool is_fixed_string<fixed_string<Size>> = true;

/// The kinds of option, for `pick`.
struct any_sort_capacity {
    template <class Given>
    static constexpr bool includes = requires { Given::scores; };
};
struct any_class {
    template <class Given>
    static constexpr bool includes =
        std::integral<Given> || is_fixed_string<Given> || std::convertible_to<const Given&, std::string_view>;
};
struct some_classes {
    template <class Given>
    static constexpr bool includes = any_class::includes<Given> || std::is_same_v<Given, all_classes>;
};
template <class T>
struct classes_or_threshold {
    template <class Given>
    static constexpr bool includes =
        some_classes::includes<Given> || std::derived_from<Given, alarm_threshold<T>>;
};

/// The `error` for options that an accumulator does not take, or `nullptr`.
template <class Accumulator, class Model, class... Options>
constexpr auto metric_option_mistake() {
    constexpr std::size_t scaled = takes_readings<Model> && times_given<exactly<scales>, Options...> > 0;
    if constexpr (any_refused<Options...>)
        return error<refused>;
    else if constexpr (Accumulator::options::template taken<Options...> + scaled == sizeof...(Options))
        return nullptr;
    else
        return error<wrong_metric_option<Options...>>;
}

inline constexpr std::size_t every_class = SIZE_MAX, no_such_class = SIZE_MAX - 1;

/// Where an option's class stands among `classes`. A number is the one in the file if they are numbers, and
/// else a position.
template <class Option>
constexpr std::size_t find_class(const auto& classes, const Option& option) {
    std::size_t found = classes.size();
    if constexpr (is_fixed_string<Option>)
        found = classes.find(std::string_view{option.data(), option.size()});
    else if constexpr (!std::integral<Option>)
        found = classes.find(std::string_view{option});
    else if (classes.named && std::cmp_greater_equal(+option, 0))
        found = static_cast<std::size_t>(option);
    else if (std::in_range<int>(+option))
        found = classes.find(class_list{static_cast<int>(option)}[0]);
    return found < classes.size() ? found : no_such_class;
}

/// The model's class that an option picks, or `every_class`, or `no_such_class`. If the option is
/// `not_given`, that is the second of two classes that are numbers, such as 0 and 1. Of two that have names,
/// neither is the natural one.
template <class Model, data_source Data, class Option>
constexpr std::size_t chosen_class(const Model& model, const Data& data, bool classifies,
                                   const Option& option) {
    constexpr std::size_t count = classes_for(Model::outputs);
    if constexpr (std::is_same_v<Option, not_given>) {
        return count == 2 && (classifies ? !data.classes.named : Model::outputs == 1) ? 1 : every_class;
    } else if constexpr (std::is_same_v<Option, all_classes>) {
        return every_class;
    } else if constexpr (!any_class::includes<Option>) {
        return count > option.class_number ? option.class_number : no_such_class;
    } else {
        if (classifies && gives_verdict<Model>) return 1; // The targets are encoded so.
        if (classifies)
            return fingerprint_of(classes_of(model)).known() ? find_class(classes_of(model), option)
                                                             : find_class(data.classes, option);
        if constexpr (std::integral<Option>)
            if (static_cast<std::size_t>(option) < count) return static_cast<std::size_t>(option);
        return no_such_class;
    }
}

} // namespace detail

} // namespace foregone
