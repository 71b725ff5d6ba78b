#pragma once

/// `quantize` and `integer_only` for detectors. Each converts the autoencoder as it would any model.
///
/// Rounding to int8 adds to every score, so `quantize` chooses the threshold again, for the same rate of
/// false alarms.

#include <foregone/anomaly/calibration_rows.hpp>
#include <foregone/anomaly/detector.hpp>
#include <foregone/anomaly/make_detector.hpp>
#include <foregone/kernels/local.hpp>
#include <foregone/quantize/integer_only.hpp>
#include <foregone/quantize/quantize.hpp>
#include <foregone/quantize/staged.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone {

/// The detector, and whether it could be made. After a problem, every row is anomalous.
template <class Detector>
struct [[nodiscard]] quantized_detector_result : detector_result<Detector> {
    quantization_problem of_autoencoder =
        quantization_problem::none; ///< if there is one, `problem` is `none`

    constexpr explicit operator bool() const {
        return of_autoencoder == quantization_problem::none && this->problem == training_problem::none;
    }
    [[nodiscard]] constexpr const char* message() const {
        return this->problem == training_problem::none ? message_of(of_autoencoder)
                                                       : message_of(this->problem);
    }
};

namespace detail {

template <const auto& Detector>
inline constexpr auto autoencoder_of = with_names_of(Detector, Detector.autoencoder);

template <const auto& Detector, const auto& Normal, work_limit... Limit>
inline constexpr auto unfinished_int8_detector = [] {
    const auto int8 = quantize<autoencoder_of<Detector>, range_rows_of<Normal>, Limit...>();
    detector_for<std::remove_cv_t<decltype(int8)>> made;
    assemble(made, int8, Detector.error.spreads, false_alarms_of(Detector).rate);
    return made;
}();

/// The `error` for the first thing that goes wrong, or `nullptr`.
template <const auto& Detector, const auto& Normal, work_limit... Limit>
constexpr auto int8_detector_mistake() {
    using model = typename type_of<Detector>::autoencoder_type;
    if constexpr (constexpr auto given = model_or_data_mistake<Detector, Normal, true>();
                  a_mistake<decltype(given)>)
        return given;
    else if constexpr (a_mistake<decltype(detector_mistake<model, type_of<Normal>>())>)
        return detector_mistake<model, type_of<Normal>>();
    else if constexpr (constexpr auto found =
                           quantizing_mistake<autoencoder_of<Detector>, range_rows_of<Normal>, Limit...>();
                       a_mistake<decltype(found)>)
        return found;
    else
        return threshold_mistake<unfinished_int8_detector<Detector, Normal, Limit...>,
                                 threshold_rows_of<Normal>>();
}

template <std::size_t Stage, quantizing_job Job, const auto& Model, const auto& Data>
    requires float_detector<type_of<Model>>
constexpr bool quantizing_stage() {
    if constexpr (a_mistake<decltype(model_or_data_mistake<Model, Data, true>())>)
        return true;
    else
        return quantizing_stage<Stage, Job, autoencoder_of<Model>, range_rows_of<Data>>();
}

template <class Detector, class Data,
          class Float = foregone::named_like<typename Detector::autoencoder_type, Detector>,
          class Made = detector_for<int8_model_for<Float>>>
constexpr quantized_detector_result<Made> quantized_detector(const Detector& given, const Data& normal) {
    quantized_detector_result<Made> made;
    training_status& status = made;
    status = score<alarm_accumulator<Detector>>(given, normal); // It names a bad row by its place among all.
    if (!status) return made;

    auto autoencoder = kernels::make_local([&] { return with_names_of(given, given.autoencoder); });
    auto storage =
        kernels::make_local([&] { return quantized<Float>(autoencoder, range_rows<Data>{normal}); });
    const quantization_result<int8_model_for<Float>>& int8 = storage;
    made.of_autoencoder = int8.problem;
    if (!int8) return made;

    assemble(made, int8, given.error.spreads, false_alarms_of(given).rate);
    status = choose_threshold<Made>(made, threshold_rows<Data>{normal});
    return made;
}

} // namespace detail

/// The int8 form of a detector. `Data` holds normal rows that the autoencoder was not trained on.
template <const auto& Model, const auto& Data, work_limit... Limit>
    requires float_detector<detail::type_of<Model>>
[[nodiscard]] constexpr auto quantize() {
    using namespace detail;
    if constexpr (constexpr auto mistake = int8_detector_mistake<Model, Data, Limit...>();
                  a_mistake<decltype(mistake)>)
        return refuse(mistake);
    else
        return with_threshold<unfinished_int8_detector<Model, Data, Limit...>, threshold_rows_of<Data>>();
}

template <float_detector Detector, data_source Data>
[[nodiscard]] constexpr auto quantize(const Detector& given, const Data& normal) {
    using autoencoder = typename Detector::autoencoder_type;
    if constexpr (constexpr auto mistake = detail::detector_mistake<autoencoder, Data>();
                  a_mistake<decltype(mistake)>)
        return refuse(mistake);
    else if constexpr (constexpr auto later = detail::quantization_mistake<autoencoder, Data>();
                       a_mistake<decltype(later)>)
        return refuse(later);
    else
        return detail::quantized_detector(given, normal);
}

/// The reconstruction has the scale of the readings, and `per_unit.outputs` is that of the score.
template <int8_detector Detector, class Autoencoder = integer_model_for<typename Detector::autoencoder_type>,
          class Result = integer_result<named_like<detector<Autoencoder>, Detector>>>
constexpr Result integer_only(const Detector& given, scales per_unit = {}) {
    if constexpr (takes_categories<Detector>) refuse(error<detector_of_categories<front_of<Detector>>>);
    Result made;
    made.problem = detail::sensible(per_unit)
                       ? detail::scale_into(made.autoencoder, made.column, given.autoencoder,
                                            {per_unit.inputs, per_unit.inputs})
                       : scaling_problem::bad_scale;
    if (made) made.error.convert(given.error, per_unit);
    learn_names(made, names_of(given), classes_of(given));
    return made;
}

} // namespace foregone
