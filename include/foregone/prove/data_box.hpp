#pragma once

/// The box that the rows of a data set span.

#include <foregone/data/body_rows.hpp>
#include <foregone/data/dataset.hpp>
#include <foregone/prove/questions.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

namespace proving {

/// The ranges of the inputs of some rows, or of what a `Front` makes of them. A cell that is not finite makes
/// its range infinite, and no rows leave an inverted one. `prove` refuses both.
template <class Data, class Front>
struct spanning {
    static constexpr bool has_front = Front::depth > 0;
    static constexpr std::size_t width = [] {
        if constexpr (has_front)
            return Front::outputs;
        else
            return Data::inputs;
    }();

    struct state {
        box<width> found;
        std::size_t rows;
    };

    const Data* data;

    [[nodiscard]] static constexpr state start() {
        state at{};
        for (double& end : at.found.low) end = infinity;
        for (double& end : at.found.high) end = -infinity;
        return at;
    }
    [[nodiscard]] constexpr bool done(const state& at) const { return at.rows == data->size(); }

    constexpr void advance(state& at, steps budget) const {
        for (; !done(at) && budget > 0; ++at.rows) {
            budget -= 20 * steps{width};
            if constexpr (has_front) {
                budget -= detail::body_rows<Front, Data>::making_cost;
                take_in_row(at.found, typename detail::body_rows<Front, Data>::maker{*data}[at.rows].inputs);
            } else {
                take_in_row(at.found, inputs_at(*data, at.rows));
            }
        }
    }

    [[nodiscard]] static constexpr box<width> answer(const state& at) { return at.found; }

private:
    static constexpr void take_in_row(box<width>& found, const auto& x) {
        for (std::size_t i = 0; i < width; ++i) {
            const auto value = static_cast<double>(x.cells[i]);
            const interval cell = __builtin_isfinite(value) ? interval{value, value} : anything;
            if (cell.low < found.low.cells[i]) found.low.cells[i] = cell.low;
            if (cell.high > found.high.cells[i]) found.high.cells[i] = cell.high;
        }
    }
};

template <const auto& Data, class Front>
inline constexpr spanning<std::remove_cvref_t<decltype(Data)>, Front> spanning_of{&Data};

template <class Data, class Front>
constexpr auto span_mistake() {
    if constexpr (!data_source<Data>)
        return error<std::conditional_t<any_refused<Data>, refused, not_data_to_prove<Data>>>;
    else if constexpr (Front::depth > 0)
        return error<
            unless<Front::inputs == Data::inputs,
                   data_does_not_fit_proof<expected_count<Front::inputs>, given_count<Data::inputs>>>>;
    else
        return error<void>;
}

template <class Front, class Data>
constexpr auto box_through(const Data& data) {
    if constexpr (constexpr auto mistake = span_mistake<Data, Front>(); a_mistake<decltype(mistake)>)
        return refuse(mistake);
    else
        return native_answer([&] { return spanning<Data, Front>{&data}; });
}

template <class Front, const auto& Data>
constexpr auto box_through() {
    if constexpr (a_mistake<decltype(argument_mistake<Data>())>)
        return refuse(argument_mistake<Data>());
    else if constexpr (constexpr auto mistake = span_mistake<std::remove_cvref_t<decltype(Data)>, Front>();
                       a_mistake<decltype(mistake)>)
        return refuse(mistake);
    else
        return sliced_answer<spanning_of<Data, Front>>;
}

} // namespace proving

/// The smallest box that holds the inputs of every row.
template <class Data>
[[nodiscard]] constexpr auto box_of(const Data& data) {
    return proving::box_through<no_front>(data);
}

template <const auto& Data>
[[nodiscard]] constexpr auto box_of() {
    return proving::box_through<no_front, Data>();
}

/// The same for the features that the front of a model makes of them: a box for `without_front(model)`.
template <class Model, class Data>
[[nodiscard]] constexpr auto box_behind_front(const Model& /*model*/, const Data& data) {
    return proving::box_through<front_of<Model>>(data);
}

template <const auto& Model, const auto& Data>
[[nodiscard]] constexpr auto box_behind_front() {
    return proving::box_through<front_of<decltype(Model)>, Data>();
}

} // namespace foregone
