#pragma once

/// An autoencoder that has learnt normal rows reconstructs other rows badly. A detector measures by how much.
///
/// It stands around the autoencoder, and is no layer of it. An int8 model clips its inputs to the range of
/// the normal rows, so inside it the wildest reading would look like one at the edge of normal.

#include <foregone/anomaly/reconstruction_error.hpp>
#include <foregone/math/vector.hpp>
#include <foregone/model/cost.hpp>
#include <foregone/model/inputs.hpp>
#include <foregone/model/named.hpp>
#include <foregone/model/network.hpp>
#include <foregone/quantize/int8/integer_model.hpp>
#include <foregone/quantize/int8/model.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace foregone {

/// `Autoencoder` is a float, int8 or integer-only model without names.
template <class Autoencoder>
struct detector {
    using autoencoder_type = Autoencoder;
    using input_type = typename Autoencoder::input_type;
    using front = front_of<Autoencoder>;
    using workspace = typename Autoencoder::workspace;
    static constexpr std::size_t inputs = Autoencoder::inputs, outputs = 1;
    static constexpr bool in_integers = integer_only_model<Autoencoder>;
    using error_type = std::conditional_t<in_integers, integer_reconstruction_error<inputs>,
                                          reconstruction_error<input_type, inputs>>;

    /// Budgets for one inference. The scratch includes the reconstruction.
    static constexpr std::size_t weight_bytes = Autoencoder::weight_bytes + sizeof(error_type);
    static constexpr std::size_t scratch_bytes =
        Autoencoder::scratch_bytes + (in_integers ? 0 : inputs * sizeof(input_type));
    static constexpr std::size_t multiply_accumulates = Autoencoder::multiply_accumulates + inputs;

    Autoencoder autoencoder{};
    error_type error{};

    /// The score of one row, and whether it is anomalous.
    template <fixed_row Row>
    [[nodiscard]] constexpr anomaly_verdict<input_type> operator()(const Row& x) const {
        if constexpr (in_integers) {
            workspace room;
            return (*this)(x, room);
        } else {
            return judge(x, autoencoder(x));
        }
    }

    /// `detector({a, b, c})`
    template <std::size_t Count>
    [[nodiscard]] constexpr anomaly_verdict<input_type> operator()(const input_type (&x)[Count]) const {
        return operator()<input_type[Count]>(x);
    }

    /// `detector(x)`, with the autoencoder's hidden values in the caller's memory instead of on the stack.
    template <fixed_row Row = vector<input_type, inputs>>
    [[nodiscard]] constexpr anomaly_verdict<input_type> operator()(const Row& x, workspace& room) const {
        if constexpr (in_integers) {
            vector<typename Autoencoder::code, inputs> codes;
            autoencoder.input_codings.encode(&x[0], room);
            autoencoder.core(room, codes);
            return judge(x,
                         [&](std::size_t c) { return autoencoder.output_codings[c].exact(codes.cells[c]); });
        } else {
            return judge(x, autoencoder(x, room));
        }
    }

    friend constexpr bool operator==(const detector&, const detector&) = default;

private:
    /// The autoencoder has reported a row that does not fit.
    template <class Row>
    [[nodiscard]] constexpr anomaly_verdict<input_type> judge(const Row& x, const auto& y) const {
        if constexpr (length_of<Row> == inputs &&
                      std::is_void_v<typename Autoencoder::template value_mistake<element_of<Row>>>)
            return error(&x[0], y);
        else
            return {};
    }
};

namespace detail {

/// Only declared: overload resolution finds the model under its names and its status.
template <class T, class... Description>
basic_network<T, Description...> bare_model(const basic_network<T, Description...>&);
template <class T, class Core, std::size_t... Ends>
int8_model<T, Core, Ends...> bare_model(const int8_model<T, Core, Ends...>&);
template <class Core, std::size_t... Ends>
integer_model<Core, Ends...> bare_model(const integer_model<Core, Ends...>&);

template <class Model>
using bare_model_of = decltype(detail::bare_model(std::declval<const Model&>()));

template <class Autoencoder>
void as_detector(const detector<Autoencoder>&);

} // namespace detail

/// A `detector`, or a type derived from one.
template <class Model>
concept detector_model = requires(const Model& model) { detail::as_detector(model); };

template <class Model>
concept float_detector = detector_model<Model> && float_network<typename Model::autoencoder_type>;

template <class Model>
concept int8_detector = detector_model<Model> && quantized_model<typename Model::autoencoder_type>;

/// The type of the detector around an autoencoder, with its names.
template <class Autoencoder>
using detector_for = named_like<detector<detail::bare_model_of<Autoencoder>>, Autoencoder>;

template <detector_model Model>
inline constexpr steps forward_cost<Model> =
    forward_cost<typename Model::autoencoder_type> + 30 + 20 * steps{Model::inputs};

} // namespace foregone
