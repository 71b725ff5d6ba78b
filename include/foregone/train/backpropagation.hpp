#pragma once

/// Backpropagation as a reverse fold. It starts from the loss and wraps one layer after another around it,
/// last layer first. Each wrapper runs its layer forward, calls the rest of the network, and passes the
/// gradient that comes back through its layer. Calls are what the constant evaluator spends most on, so the
/// fold runs once, and the chain that it builds runs for every batch.

#include <foregone/kernels/bounded.hpp>
#include <foregone/kernels/local.hpp>
#include <foregone/kernels/unfused.hpp>
#include <foregone/math/vector.hpp>
#include <foregone/model/activation.hpp>
#include <foregone/model/layer.hpp>
#include <foregone/train/layer_set.hpp>
#include <foregone/train/losses.hpp>

#include <boost/hana/basic_tuple.hpp>
#include <boost/hana/reverse_fold.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace foregone {

/// Values this large mean that training has diverged. The product of three still fits in `T`, so a pass that
/// looks at every second layer stops before anything overflows, which is an error to g++ and a silent
/// infinity to Clang.
template <std::floating_point T>
inline constexpr T runaway = sizeof(T) == 4 ? T(0x1p40) : static_cast<T>(0x1p100);

/// The rows of one pass through the network, and what comes of them.
template <class T, std::size_t Rows, std::size_t Outputs>
struct pass {
    std::size_t rows = Rows;
    bool backward = true;
    bool straight_through = false; ///< takes the slope of the output activation to be 1
    T weight = 1;                  ///< of each row in the gradient
    T loss = 0;                    ///< gains the rows' terms
    vector<T, Outputs> targets[Rows];
};

/// An activation that is z within some range, and flat outside it.
template <class Activation>
concept clamps =
    std::is_same_v<Activation, relu> || std::is_same_v<Activation, clip<Activation::low, Activation::high>>;

/// The end of the chain: adds up the loss, and sets `delta` to ∂loss/∂z of the last layer.
template <class Activation, class Loss, class T, std::size_t Rows, std::size_t Width>
constexpr void measure(const Loss& loss, const auto& z, const auto& a, auto& delta,
                       pass<T, Rows, Width>& now) {
    const auto& y = now.targets;
    const std::size_t rows = now.rows;
    const T weight = now.weight;
    T total = now.loss;
    if constexpr (logit_loss<Loss>) {
        for (std::size_t r = 0; r < rows; ++r)
            total += Loss::template row<Activation>(z[r], a[r], y[r], delta[r], weight);
    } else {
        for (std::size_t r = 0; r < rows; ++r)
            for (std::size_t u = 0; u < Width; ++u) {
                const loss_term<T> term = loss.term(a[r].cells[u], y[r].cells[u]);
                total += term.value;
                delta[r].cells[u] = FOREGONE_UNFUSED(term.slope * weight);
            }
        if constexpr (!std::is_same_v<Activation, linear>)
            if (!now.straight_through) pull_back<Activation, Width>(z, a, delta, rows);
    }
    now.loss = total;
}

namespace detail {

/// A `vector` without constructors. g++'s evaluator runs a loop over an array of anything that declares one.
template <class T, std::size_t Width>
struct scratch_row {
    T cells[Width];

    constexpr T& operator[](std::size_t i) { return cells[i]; }
    constexpr const T& operator[](std::size_t i) const { return cells[i]; }
};

/// A layer's place in the chain. The backward pass stops where no earlier layer learns.
template <class Layer, bool Learns, bool EarlierLearn, bool Watched>
struct link {
    using layer_type = Layer;
    static constexpr bool learns = Learns, earlier_learn = EarlierLearn, watched = Watched;

    const Layer& layer;
    decltype(Layer::parameters)& gradient;
};

/// A layer wrapped around the rest of the network.
template <class Link, class Rest>
struct stage : Link {
    Rest rest;

    /// Takes the inputs `x` forward and gives ∂loss/∂x in `dx`. False if values ran away.
    template <class T, std::size_t Rows, std::size_t Outputs>
    constexpr bool operator()(const auto& x, auto& dx, pass<T, Rows, Outputs>& now) const {
        using activation = typename Link::layer_type::activation;
        constexpr std::size_t width = Link::layer_type::outputs;
        constexpr bool bends = !std::is_same_v<activation, linear>;
        constexpr bool needs_z = bends && !std::is_same_v<activation, relu>; // a ReLU's a tells as much
        const std::size_t rows = now.rows;

        using tile = scratch_row<T, width>[Rows];
        alignas(kernels::alignment_for<tile>) kernels::local<tile> sums, activated, slopes;
        tile &z = sums, &a = needs_z ? activated : sums, &delta = slopes;
        Link::layer.forward(x, z, rows);
        if constexpr (Link::watched)
            if (!kernels::bounded<width>(z, rows, runaway<T>)) return false;
        if constexpr (bends) activate<activation, width>(z, a, rows);

        if constexpr (loss_function<Rest>)
            measure<activation>(rest, z, a, delta, now);
        else if (!rest(a, delta, now))
            return false;
        if (!now.backward) return true;

        if constexpr (bends && !loss_function<Rest>) pull_back<activation, width>(z, a, delta, rows);
        if constexpr (Link::learns) Link::layer.add_gradient(x, delta, Link::gradient, rows);
        if constexpr (Link::earlier_learn) {
            if constexpr (!loss_function<Rest>)
                if (!kernels::bounded<width>(delta, rows, runaway<T>)) return false;
            Link::layer.backward(x, delta, dx, rows);
        }
        return true;
    }
};

template <layer_set Learning, std::size_t... I>
constexpr auto links(std::index_sequence<I...>, auto&... parts) {
    return boost::hana::make_basic_tuple(link < std::remove_cvref_t<decltype(parts.layer)>,
                                         Learning.has[Learning.first() + I], (I > 0),
                                         (sizeof...(I) - I) % 2 == 1 > {parts.layer, parts.gradient}...);
}

} // namespace detail

/// The chain through `parts` to `loss`. Each part has a `layer` and a `gradient`, and the first is the first
/// of the `Learning` layers. Called as `chain(x, x, pass)` with that layer's inputs, it adds to their
/// gradients.
template <layer_set Learning, loss_function Loss, class... Parts>
constexpr auto backpropagation(const Loss& loss, Parts&... parts) {
    const auto links = detail::links<Learning>(std::index_sequence_for<Parts...>{}, parts...);
    return boost::hana::reverse_fold(links, loss,
                                     []<class Rest, class Link>(const Rest& rest, const Link& link) {
                                         return detail::stage<Link, Rest>{link, rest};
                                     });
}

} // namespace foregone
