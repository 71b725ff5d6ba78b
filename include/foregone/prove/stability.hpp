#pragma once

/// The share of a data set's rows whose class is proved to be stable under some noise.

#include <foregone/kernels/local.hpp>
#include <foregone/prove/data_box.hpp>
#include <foregone/prove/questions.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

/// How far each input may be off, either way: one radius for all, or one for each. Categories are never off.
template <std::size_t Count>
struct sensor_noise {
    vector<double, Count> radii;

    template <class... Radii>
        requires(sizeof...(Radii) == Count && (std::is_arithmetic_v<Radii> && ...))
    constexpr explicit sensor_noise(Radii... each) : radii{static_cast<double>(each)...} {}
    constexpr explicit sensor_noise(const vector<double, Count>& each) : radii(each) {}
};
template <class... Radii>
    requires(std::is_arithmetic_v<Radii> && ...)
sensor_noise(Radii...) -> sensor_noise<sizeof...(Radii)>;

/// How many rows keep their class under some noise. As a number it is the share that is proved to, and 0
/// after a `problem`.
struct [[nodiscard]] stability {
    std::size_t proved = 0, refuted = 0, unknown = 0;
    proof_problem problem = proof_problem::none;

    constexpr operator double() const {
        return problem == proof_problem::none
                   ? static_cast<double>(proved) / static_cast<double>(proved + refuted + unknown)
                   : 0;
    }
    [[nodiscard]] constexpr const char* message() const { return message_of(problem); }

    friend constexpr bool operator==(const stability&, const stability&) = default;
};

namespace proving {

/// One search for each row in turn. They share the model's relaxations.
template <class Model, class Data, std::size_t Radii>
struct stability_job {
    using search = branch_and_bound<property_goal<Model, prediction>>;

    struct state {
        typename search::state row;
        stability found;
        std::size_t rows, boxes;
        bool is_searching;
    };

    using bounded = typename search::bounded;
    static constexpr steps box_cost = search::box_cost;

    search each;
    const Data* data;
    sensor_noise<Radii> off;

    [[nodiscard]] constexpr state start() const {
        state at{};
        for (const double radius : off.radii)
            if (!is_below(ceiling<double>, radius) || radius < 0) at.found.problem = proof_problem::bad_noise;
        if (data->size() == 0) at.found.problem = proof_problem::no_rows;
        if (!has_categories(*data, categories_of<Model>)) at.found.problem = proof_problem::other_categories;
        return at;
    }
    [[nodiscard]] constexpr bool done(const state& at) const {
        return at.rows == data->size() || at.found.problem != proof_problem::none;
    }

    constexpr void advance(state& at, steps budget) const {
        const steps allowed = budget;
        while (!done(at)) {
            if (!at.is_searching) {
                if (budget < allowed && budget < 2 * start_cost) return;
                budget -= start_cost;
                set_around(inputs_at(*data, at.rows), at.row.whole);
                each.restart(at.row, at.row.whole);
                at.is_searching = true;
            }
            each.work(at.row, budget, allowed);
            if (!each.done(at.row)) return;
            const verdict found = each.goal.verdict_of(at.row.progress, at.row.met);
            ++(found == verdict::proved    ? at.found.proved
               : found == verdict::refuted ? at.found.refuted
                                           : at.found.unknown);
            ++at.rows;
            at.boxes += at.row.boxes;
            at.is_searching = false;
        }
    }

    [[nodiscard]] static constexpr stability answer(const state& at) { return at.found; }

private:
    static constexpr steps start_cost = 200 + 100 * steps{search::inputs};

    /// A row with NaN or an infinity gets a box that is refused.
    constexpr void set_around(const auto& x, box<search::inputs>& region) const {
        for (std::size_t i = 0; i < search::inputs; ++i) {
            const auto value = static_cast<double>(x.cells[i]);
            const double radius = each.goal.model.categories(i) > 0 ? 0 : off.radii.cells[i % Radii];
            region.low.cells[i] = is_below(ceiling<double>, value) ? value - radius : -infinity;
            region.high.cells[i] = is_below(ceiling<double>, value) ? value + radius : infinity;
        }
    }
};

/// Most rows take one box, and those near a boundary a few.
inline constexpr budget boxes_per_row{32};

template <class Model, class Data, std::size_t Radii>
constexpr stability_job<Model, Data, Radii> stability_job_for(const Model& model, const Data& data,
                                                              const sensor_noise<Radii>& off,
                                                              const auto&... options) {
    auto unused = kernels::make_local([] { return box<Data::inputs>{}; });
    return {proving::search_job(model, static_cast<box<Data::inputs>&>(unused), same_class, options...,
                                boxes_per_row),
            &data, off};
}

template <const auto& Model, const auto& Data, auto... Arguments>
inline constexpr auto stability_job_of = proving::stability_job_for(Model, Data, Arguments...);

template <size_limits Limits, class Model, class Data, class Noise, class... Options>
constexpr auto stability_mistake() {
    if constexpr (a_mistake<decltype(span_mistake<Data, no_front>())>)
        return span_mistake<Data, no_front>();
    else if constexpr (!boundable<Model>)
        return error<typename model_check<Model>::mistake>;
    else if constexpr (constexpr std::size_t inputs = bounded_model<Model>::inputs; Data::inputs != inputs)
        return error<data_does_not_fit_proof<expected_count<inputs>, given_count<Data::inputs>>>;
    else if constexpr (!std::is_same_v<Noise, sensor_noise<1>> &&
                       !std::is_same_v<Noise, sensor_noise<inputs>>)
        return error<noise_does_not_fit<expected_count<inputs>, Noise>>;
    else
        return question_mistake<Limits, Model, box<inputs>, prediction, Options...>();
}

} // namespace proving

/// The `stability` of a model's class around the rows of some data. The one option is a `budget` for each
/// row.
template <class Model, class Data, class Noise, class... Options>
[[nodiscard]] constexpr auto stable_share(const Model& model, const Data& data, const Noise& off,
                                          const Options&... options) {
    constexpr auto mistake =
        proving::stability_mistake<proving::native_limits, Model, Data, Noise, Options...>();
    if constexpr (a_mistake<decltype(mistake)>)
        return refuse(mistake);
    else
        return proving::native_answer(
            [&] { return proving::stability_job_for(model, data, off, options...); });
}

template <const auto& Model, const auto& Data, auto Noise, auto... Options>
[[nodiscard]] constexpr auto stable_share() {
    using std::remove_cvref_t;
    constexpr auto mistake =
        proving::stability_mistake<proving::compiled_limits, remove_cvref_t<decltype(Model)>,
                                   remove_cvref_t<decltype(Data)>, remove_cvref_t<decltype(Noise)>,
                                   remove_cvref_t<decltype(Options)>...>();
    if constexpr (a_mistake<decltype(argument_mistake<Model>())>)
        return refuse(argument_mistake<Model>());
    else if constexpr (a_mistake<decltype(argument_mistake<Data>())>)
        return refuse(argument_mistake<Data>());
    else if constexpr (a_mistake<decltype(mistake)>)
        return refuse(mistake);
    else if constexpr (a_mistake<decltype(proving::memory_mistake<
                                          proving::stability_job_of<Model, Data, Noise, Options...>,
                                          Options...>())>)
        return refuse(
            proving::memory_mistake<proving::stability_job_of<Model, Data, Noise, Options...>, Options...>());
    else if constexpr (constexpr stability found =
                           proving::sliced_answer<proving::stability_job_of<Model, Data, Noise, Options...>>;
                       found.problem != proof_problem::none)
        return refuse(error<problem<found.problem>>);
    else
        return found;
}

} // namespace foregone
