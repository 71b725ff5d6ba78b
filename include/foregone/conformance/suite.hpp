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
    using net = network<Input, Entries...>;

    template <class T>
    using behind_offsets = basic_network<T, Input, detail::offsets, Entries...>;

    /// `check` of the float model, and then of the int8 one; or of neither, if `quantize` reports a mistake.
    static conformance_status check_both([[maybe_unused]] const auto& check) {
        const net model = detail::sample_model<net>();
        const auto quantized = quantize(model, detail::sample_data<net::inputs>());
        if constexpr (quantized_model<std::remove_const_t<decltype(quantized)>>) {
            const conformance_status status = check(model);
            return status ? check(quantized) : status;
        }
        return {};
    }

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
        return check_both([](const auto& model) { return detail::check_bounds(model); });
    }

    /// The float and the int8 model as C source. That takes files and a C compiler, so the check is handed
    /// in: `in_c(host::c_check{})`.
    static conformance_status in_c(const auto& check) { return check_both(check); }

    /// The first problem of all but `in_c`.
    static conformance_status all() {
        for (const auto check : {gradients, same_bits, save_and_load, int8, bounds})
            if (const conformance_status status = check(); !status) return status;
        return {};
    }
};

/// Once a wrong description has been reported, a right one takes its place.
template <class Input, class... Entries>
    requires ill_formed<network<Input, Entries...>>
class conformance<Input, Entries...> : public conformance<input<1>, linear> {};

} // namespace foregone
