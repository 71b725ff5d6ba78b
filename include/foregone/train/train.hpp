#pragma once

/// `train` with round brackets: an ordinary function, for run time, the debugger and small constant
/// expressions. It runs the job of job.hpp to its end.

#include <foregone/data/dataset.hpp>
#include <foregone/kernels/bounded.hpp>
#include <foregone/kernels/local.hpp>
#include <foregone/metrics/status.hpp>
#include <foregone/model/network.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/support/slicing.hpp>
#include <foregone/train/behind_front.hpp>
#include <foregone/train/errors/mistakes.hpp>
#include <foregone/train/job.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

/// After a divergence, `model` has the last good weights. After any other problem it is the start.
template <float_network Model>
struct [[nodiscard]] training_result : training_status {
    Model model;
};

/// What round brackets give: the start's own type if that has its names, or else the network with room for
/// those that it is about to learn.
template <class Start, data_source Data>
using result_of_training = std::conditional_t<
    has_names<Start> && !stores_names<Start>, Start,
    named<model_from<Start>,
          classes_type<std::conditional_t<spelled_classes<classes_type<Start>>, Start, Data>>>>;

/// Whether so many epochs are sure to pass the million or so steps that a compiler allows one constant
/// expression. OPE Prop and early stopping may end at any time.
constexpr bool needs_slices(const auto& settings, std::size_t epochs) {
    return settings.valid && !settings.solves && !settings.validates &&
           static_cast<steps>(epochs) > 1'000'000 / (settings.epoch_cost + 1);
}

/// Not `constexpr`: the compiler's error about calling it shows its name, which is the message.
inline void too_large_for_round_brackets_so_pass_the_data_in_angle_brackets() {}

namespace detail {

/// How long a job takes to settle shows only on the way. So a constant expression asks after every tenth of
/// what it may do, and gives the error above before the compiler gives its own.
///
/// The result is a variable of the outermost block, or g++ 12 would build it on the stack and then copy it.
template <class Model>
constexpr training_result<Model> run_training(const auto& job) {
    auto storage = kernels::make_local([&] { return job.start(); });
    decltype(job.start())& now = storage;
    while (!job.done(now)) {
        if (std::is_constant_evaluated() && needs_slices(job.settings, job.sure_work(now).epochs))
            too_large_for_round_brackets_so_pass_the_data_in_angle_brackets();
        job.advance(now, std::is_constant_evaluated() ? 100'000 : unlimited);
    }
    training_result<Model> result{now.status, {}};
    static_cast<network_of<Model>&>(result.model) = now.model;
    learn_names(result.model, job.names(), job.classes());
    return result;
}

template <class Start, class Data, class... Options>
constexpr training_result<result_of_training<Start, Data>> train_whole(const Start& start, const Data& data,
                                                                       const Options&... options) {
    const training_job<Start, Data, tiling{kernels::tile_rows}, Options...> job{start, data, options...};
    if (std::is_constant_evaluated() && needs_slices(job.settings, job.settings.epoch_count))
        too_large_for_round_brackets_so_pass_the_data_in_angle_brackets();
    return run_training<result_of_training<Start, Data>>(job);
}

template <class Model, class Start, class Data, class... Options>
constexpr training_result<Model> train_body(const Start& start, const Data& data, const Options&... options) {
    using front = front_from<Start>;
    const auto run = [&] {
        return train_whole(body_start(start), body_cache<front, Data>{data}.data,
                           body_option<front, Options>{options}.option...);
    };
    auto storage = kernels::make_local(run);
    const decltype(run())& body = storage;
    training_result<Model> result{in_terms_of<Model>(data, body), {}};
    set_body(result.model, body.model);
    learn_names(result.model, names_of(body.model), classes_of(body.model));
    return result;
}

} // namespace detail

/// Trains further from the weights of `start`, on the scale that it has.
template <training_start Start, data_source Data, class... Options>
constexpr training_result<result_of_training<Start, Data>> train(const Start& start, const Data& data,
                                                                 const Options&... options) {
    constexpr auto mistake = training_mistake<model_from<Start>, Data, Options...>();
    if constexpr (a_mistake<decltype(mistake)>) {
        refuse(mistake);
        return {};
    } else if constexpr (detail::trains_body<Start>) {
        return detail::train_body<result_of_training<Start, Data>>(start, data, options...);
    } else {
        return detail::train_whole(start, data, options...);
    }
}

/// Trains a new `Net`, with scaling fitted to the data.
template <float_network Net, data_source Data, class... Options>
constexpr training_result<result_of_training<from_scratch<suited_to<Net, Data>>, Data>>
train(const Data& data, const Options&... options) {
    return foregone::train(from_scratch<suited_to<Net, Data>>{}, data, options...);
}

} // namespace foregone
