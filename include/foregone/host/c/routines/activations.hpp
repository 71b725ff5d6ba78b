#pragma once

/// The activations in C. Each is `apply_` and its `name`, and takes its `settings` after z.

#include <foregone/host/activations.hpp>
#include <foregone/host/c/code.hpp>
#include <foregone/host/c/file.hpp>
#include <foregone/host/c/routines/elementary.hpp>

#include <concepts>

namespace foregone::host::c99 {

inline constexpr char activation_routines[] = R"(
static inline real apply_relu(real z) { return z < 0 ? 0 : z; }

static inline real apply_leaky_relu(real z, real leak) { return z < 0 ? z * leak : z; }

static inline real apply_clip(real z, real low, real high) { return held_within(z, low, high); }

static real apply_elu(real z, real alpha) { return z < 0 ? alpha * negative_expm1(z) : z; }

static real apply_sigmoid(real z) {
    const real small = finite_exp(z < 0 ? z : -z);
    return (z < 0 ? small : 1) / (1 + small);
}

static real apply_tanh(real z) { return real_tanh(z); }

static real apply_gelu(real z) { return z * normal_cdf(z); }

static real apply_gelu_tanh(real z) {
    const real held = held_within(z, -40, 40);
    return z * apply_sigmoid(held * ($1 + held * held * $2));
}

static real apply_silu(real z) { return z * apply_sigmoid(z); }

static real apply_softplus(real z) { return apply_relu(z) + small_log1p(finite_exp(z < 0 ? z : -z)); }

/* From 0 at the start to 1 at the end. */
static real apply_hard_sigmoid(real z, real start, real end) {
    return ((start < end ? held_within(z, start, end) : held_within(z, end, start)) - start) / (end - start);
}

static real apply_hard_swish(real z) { return z * apply_hard_sigmoid(z, -3, 3); }

static inline real apply_square(real z) { return z * z; }

static real apply_square_root(real z) { return real_sqrt(z); }

static real apply_reciprocal(real z) { return z == 0 ? infinite() : 1 / z; }

static real apply_inverse_square_root(real z) { return apply_reciprocal(real_sqrt(z)); }

static real apply_exponential(real z) { return real_exp(z); }

static real apply_logarithm(real z) { return real_log(z); }

static real top_score(const real* z, int count) {
    real top = z[0];
    for (int u = 1; u < count; ++u) top = z[u] > top ? z[u] : top;
    return top;
}

static void apply_softmax(const real* z, real* a, int count) {
    const real top = top_score(z, count);
    real sum = 0;
    for (int u = 0; u < count; ++u) sum += a[u] = z[u] == top ? 1 : finite_exp(z[u] - top);
    for (int u = 0; u < count; ++u) a[u] /= sum;
}

static void apply_log_softmax(const real* z, real* a, int count) {
    const real top = top_score(z, count);
    real sum = 0;
    for (int u = 0; u < count; ++u) sum += finite_exp(a[u] = z[u] - top);
    const real log_of_sum = real_log(sum);
    for (int u = 0; u < count; ++u) a[u] -= log_of_sum;
})";

template <std::floating_point T>
void add_activations(source_file& file) {
    constexpr long double root = 1.5957691216057307118L; // √(8/π)
    add_elementary_functions<T>(file);
    file.add(fill(activation_routines, {T(root), T(0.044715L * root)}));
}

/// An activation of the user's gives its `value` as an expression of `z`, in the functions of
/// elementary.hpp: `static constexpr char c_code[] = "z / (1 + magnitude(z))";`.
template <class A>
concept spelled_in_c = elementwise_activation<A> && requires { string(A::c_code); };

template <class A>
concept activation_in_c = detail::is_built_in<A> || spelled_in_c<A>;

/// The expression for an element-wise activation of `z`. A joint one leaves it as it is.
template <class T, activation_in_c A>
string activated(source_file& file, const string& layer, const string& z) {
    if constexpr (std::same_as<A, linear> || joint_activation<A>) {
        return z;
    } else if constexpr (spelled_in_c<A>) {
        file.add(fill("static real $1_activation(real z) { return $2; }", {layer, A::c_code}));
        return fill("$1_activation($2)", {layer, z});
    } else {
        std::vector<double> settings = detail::settings_of<A>();
        if constexpr (requires { A::start; }) settings = {A::start, A::end};
        string arguments = z;
        for (const double each : settings)
            arguments += ", " + (math::is_finite(static_cast<T>(each)) ? literal(static_cast<T>(each))
                                 : each < 0                            ? "-infinite()"
                                                                       : "infinite()");
        return fill("apply_$1($2)", {A::name, arguments});
    }
}

} // namespace foregone::host::c99
