#pragma once

/// The kinds of option that `train` takes, in the sense of support/options.hpp. Each may be given once.

#include <foregone/math/random.hpp>
#include <foregone/metrics/losses.hpp>
#include <foregone/support/options.hpp>
#include <foregone/support/slicing.hpp>
#include <foregone/train/options/class_weights.hpp>
#include <foregone/train/options/optimisers.hpp>
#include <foregone/train/options/options.hpp>
#include <foregone/train/options/schedules.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

namespace detail {

template <template <class> class Template, class Option>
inline constexpr bool made_from = false;
template <template <class> class Template, class Argument>
inline constexpr bool made_from<Template, Template<Argument>> = true;

template <class Option>
inline constexpr bool is_frozen = false;
template <std::size_t... Layers>
inline constexpr bool is_frozen<frozen<Layers...>> = true;

template <class Option>
inline constexpr bool is_class_weights = false;
template <std::size_t Classes>
inline constexpr bool is_class_weights<class_weights<Classes>> = true;

} // namespace detail

// clang-format off
struct any_method         { template <class O> static constexpr bool includes = optimiser<O> || std::is_same_v<O, ope_prop>; };
struct any_schedule       { template <class O> static constexpr bool includes = schedule<O>; };
struct any_frozen         { template <class O> static constexpr bool includes = detail::is_frozen<O>; };
struct any_class_weights  { template <class O> static constexpr bool includes = detail::is_class_weights<O>; };
struct any_early_stopping { template <class O> static constexpr bool includes = detail::made_from<early_stopping, O>; };
struct any_on_epoch       { template <class O> static constexpr bool includes = detail::made_from<on_epoch, O>; };
// clang-format on

using training_options =
    option_kinds<any_method, any_loss, any_schedule, any_frozen, any_class_weights, any_early_stopping,
                 any_on_epoch, exactly<epochs>, exactly<batch>, exactly<seed>, exactly<weight_decay>,
                 exactly<restarts>, exactly<work_limit>, exactly<work_in_stages>>;

} // namespace foregone
