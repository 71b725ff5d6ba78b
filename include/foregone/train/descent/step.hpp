#pragma once

/// A layer in training, with everything that belongs to it.

#include <foregone/kernels/bounded.hpp>
#include <foregone/kernels/cells.hpp>
#include <foregone/kernels/local.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/model/layer_set.hpp>
#include <foregone/model/network.hpp>
#include <foregone/train/backpropagation.hpp>
#include <foregone/train/options/optimisers.hpp>

#include <boost/hana/basic_tuple.hpp>
#include <boost/hana/unpack.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace foregone {

/// A layer that does not learn only passes values and gradients on.
template <layer Layer, optimiser Optimiser, bool Learns>
struct trainee {
    Layer layer{};
    no_parameters gradient{};

    constexpr void start_from(const Layer& start, const Optimiser& /*method*/) { layer = start; }
    static constexpr void keep() {}
    static constexpr void copy_to(Layer& /*target*/, bool /*the_kept*/) {}

    template <bool Shrinks>
    static constexpr bool step(const auto&... /*ignored*/) {
        return true;
    }
};

template <layer Layer, optimiser Optimiser>
struct trainee<Layer, Optimiser, true> {
    using T = typename Layer::scalar;
    using parameters = parameters_of<Layer>;
    using memory_type = decltype(std::declval<const Optimiser&>().init(std::declval<parameters&>()));

    alignas(kernels::alignment_for<Layer>) Layer layer{};
    alignas(kernels::alignment_for<parameters>) parameters gradient{};
    alignas(kernels::alignment_for<memory_type>) memory_type memory{};

    /// The best on the validation rows, or else the last that were no worse than the start.
    parameters kept{};

    constexpr void start_from(const Layer& start, const Optimiser& method) {
        layer = start;
        keep();
        kernels::reset(gradient);
        kernels::rebuild(memory, [&] { return method.init(start.parameters); });
    }

    constexpr void keep() { kept = layer.parameters; }
    constexpr void copy_to(Layer& target, bool the_kept) const {
        target.parameters = the_kept ? kept : layer.parameters;
    }

    /// Uses the gradient up, unless it is beyond `steepest`. A `double` has so much room above `runaway` that
    /// the next forward pass is early enough to notice. `shrink` is weight decay, as a factor.
    template <bool Shrinks>
    constexpr bool step(const Optimiser& method, T rate, T shrink, T steepest) {
        if constexpr (sizeof(T) < sizeof(double))
            if (!kernels::bounded<parameters::column_count>(gradient.rows, parameters::row_count, steepest))
                return false;
        if constexpr (Shrinks)
            kernels::change_cells(layer.parameters.rows,
                                  [=](auto theta) { return FOREGONE_UNFUSED(theta * shrink); });
        method.update(layer.parameters, gradient, memory, rate);
        if constexpr (kernels::fits_stack<parameters>) // A call would cost the evaluator more than this.
            gradient = {};
        else
            kernels::reset(gradient);
        return true;
    }
};

/// The gradient that counts as run away. It must have a square, and must not carry a parameter near `runaway`
/// in one step. Adam's steps are never much larger than its rate.
template <class T, optimiser Optimiser>
constexpr T steepest_gradient(const Optimiser& method) {
    constexpr T with_a_square = runaway<T> * T(0x1p20);
    const T rate = std::is_same_v<Optimiser, adam> ? 0 : static_cast<T>(method.rate);
    return rate * T(0x1p30) > 1 ? with_a_square / (rate * T(0x1p30)) : with_a_square;
}

/// The layers of a `backward_plan` in training: a zip of the layers, their gradients and the optimiser's
/// memories.
template <class Plan, optimiser Optimiser, class = std::make_index_sequence<Plan::end - Plan::first>>
struct trainees;

template <class Plan, optimiser Optimiser, std::size_t... I>
struct trainees<Plan, Optimiser, std::index_sequence<I...>> {
    static constexpr std::size_t first = Plan::first;

    boost::hana::basic_tuple<trainee<typename Plan::graph::template layer_type<first + I>, Optimiser,
                                     Plan::template learns<first + I>>...>
        all{};

    constexpr void enrol(const float_network auto& model, const Optimiser& method) {
        (boost::hana::at_c<I>(all).start_from(model.template layer<first + I>(), method), ...);
    }

    constexpr void keep() { (boost::hana::at_c<I>(all).keep(), ...); }

    /// Puts the present or the kept parameters into `model`.
    constexpr void hand_back(float_network auto& model, bool the_kept) const {
        (boost::hana::at_c<I>(all).copy_to(model.template layer<first + I>(), the_kept), ...);
    }

    /// `work(each...)`. The evaluator walks the whole path to an object at every access, and the path into a
    /// job's state is long. So there the work gets local copies.
    constexpr bool apply(const auto& work) {
        if (!__builtin_is_constant_evaluated()) return boost::hana::unpack(all, work);
        return boost::hana::unpack(
            all, [&]<class... Each>(const Each&... each) { return apply_to_copies(work, Each(each)...); });
    }

private:
    constexpr bool apply_to_copies(const auto& work, auto&&... copies) {
        const bool result = work(copies...);
        ((boost::hana::at_c<I>(all) = copies), ...);
        return result;
    }
};

} // namespace foregone
