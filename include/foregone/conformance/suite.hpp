#pragma once

#include <foregone/conformance/bounds.hpp>
#include <foregone/conformance/gradients.hpp>
#include <foregone/conformance/int8.hpp>
#include <foregone/conformance/round_trip.hpp>
#include <foregone/conformance/same_bits.hpp>
#include <foregone/conformance/samples.hpp>
#include <foregone/conformance/status.hpp>
#include <foregone/support/refusal.hpp>

#include <initializer_list>
#include <type_traits>

namespace foregone {

/// Checks of the small network that these entries describe, on synthetic weights and rows:
///
///     conformance<input<12>, convolution<3, relu>>::all()
///
/// They run at run time, on the host or on the chip. A layer that leaves an ability out runs the others one
/// by one.
template <class Input, class... Entries>
class conformance {
    using given = network<Input, Entries...>;

    /// Once a wrong description has been reported, a right one takes its place.
    using net = std::conditional_t<given::well_formed, given, network<input<1>, linear>>;
    template <class T>
    using behind_offsets =
        std::conditional_t<given::well_formed, basic_network<T, Input, detail::offsets, Entries...>,
                           basic_network<T, input<1>, detail::offsets>>;

    /// Whether a result stands in for one that a mistake has spoilt.
    template <class Result>
    static constexpr bool reported = std::is_base_of_v<refused, Result>;

public:
    /// `backward` and `add_gradient` against finite differences.
    static conformance_status gradients() { return detail::check_gradients<behind_offsets<double>>(); }

    /// Single rows, batches, parts, steps and gradients against the compiler's bits.
    static conformance_status same_bits() {
        constexpr bool differentiable = layer_facts<typename net::graph>::differentiable.size() == net::depth;
        return detail::check_same_bits<net,
                                       std::conditional_t<differentiable, behind_offsets<float>, void>>();
    }

    static conformance_status save_and_load() {
        return detail::check_round_trip(detail::sample_model<net>());
    }

    /// Within 5% of each output's range, in no more bytes than float beside its scales and tables, and saved
    /// too.
    static conformance_status int8() {
        const net model = detail::sample_model<net>();
        const auto data = detail::sample_data<net::inputs>();
        return detail::check_int8(model, quantize(model, data), data);
    }

    /// No corner or point of a box, large or small, leaves the bounds that are proved for it.
    static conformance_status bounds() {
        const net model = detail::sample_model<net>();
        const auto quantized = quantize(model, detail::sample_data<net::inputs>());
        if constexpr (!reported<decltype(quantized)>)
            if constexpr (!reported<decltype(foregone::bounds(model, box<net::inputs>{}, budget{}))>) {
                const conformance_status status = detail::check_bounds(model);
                return status ? detail::check_bounds(quantized) : status;
            }
        return {};
    }

    /// The float and the int8 model as C source. That takes files and a C compiler, so the check is handed
    /// in: `in_c(host::c_check{})`.
    static conformance_status in_c([[maybe_unused]] const auto& check) {
        const net model = detail::sample_model<net>();
        const auto quantized = quantize(model, detail::sample_data<net::inputs>());
        if constexpr (!reported<decltype(quantized)>) {
            const conformance_status status = check(model);
            return status ? check(quantized) : status;
        }
        return {};
    }

    /// The first problem of all but `in_c`.
    static conformance_status all() {
        for (const auto check : {gradients, same_bits, save_and_load, int8, bounds})
            if (const conformance_status status = check(); !status) return status;
        return {};
    }
};

} // namespace foregone
