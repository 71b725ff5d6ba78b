#pragma once

/// Training with a progress bar, and with a record of the losses for the report.

#include <foregone/host/progress.hpp>
#include <foregone/host/provenance.hpp>
#include <foregone/support/options.hpp>
#include <foregone/train/options/kinds.hpp>
#include <foregone/train/train.hpp>

#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

namespace foregone::host {

struct training_record {
    std::size_t rows = 0;
    std::vector<progress> epochs; ///< of all starts
};

/// It goes wherever the `Model` does.
template <class Model>
struct recorded : Model {
    training_record record;
};

namespace detail {

/// `train` takes one `on_epoch`. So a recipe's own is replaced by the watcher, which calls it.
template <class Option>
const auto& unless_watching(const Option& option, const auto& watcher) {
    if constexpr (any_on_epoch::includes<Option>)
        return watcher;
    else
        return option; // NOLINT(bugprone-return-const-ref-from-parameter): it lives as long as the call
}

template <class... Options>
auto train_watched(const auto& start, const auto& data, const auto& watcher, const Options&... options) {
    if constexpr (times_given<any_on_epoch, Options...> == 0)
        return foregone::train(start, data, options..., watcher);
    else
        return foregone::train(start, data, unless_watching(options, watcher)...);
}

} // namespace detail

/// The model of `foregone::train(start, data, options...)`, with the same bits.
template <training_start Start, data_source Data, class... Options>
[[nodiscard]] auto train(const Start& start, const Data& data, const Options&... options) {
    progress_bar bar;
    bar.open_ended = times_given<exactly<epochs>, Options...> == 0;
    training_record record{data.size(), {}};
    const on_epoch watcher{[&](const progress& now) {
        record.epochs.push_back(now);
        bar.show(now);
        pick<any_on_epoch>(options..., on_epoch{[](progress) {}}).report(now);
    }};

    const std::unique_ptr<const decltype(detail::train_watched(start, data, watcher, options...))> result(
        new auto(detail::train_watched(start, data, watcher, options...)));
    if (!*result) {
        bar.end_line();
        if constexpr (times_given<any_early_stopping, Options...> > 0)
            if (result->in_validation)
                detail::fail_on(*pick<any_early_stopping>(options...).validation, *result);
        detail::fail_on(data, *result);
    }
    bar.finish(record.epochs.empty() ? progress{} : record.epochs.back(), record.epochs.size());
    return recorded<decltype(result->model)>{result->model, std::move(record)};
}

template <float_network Net, data_source Data, class... Options>
[[nodiscard]] auto train(const Data& data, const Options&... options) {
    return host::train(from_scratch<suited_to<Net, Data>>{}, data, options...);
}

} // namespace foregone::host
