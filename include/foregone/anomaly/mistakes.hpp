#pragma once

/// The compile errors about detectors. Problems of values are those of scoring, in metrics/status.hpp.

#include <foregone/anomaly/detector.hpp>
#include <foregone/data/arguments.hpp>
#include <foregone/metrics/status.hpp>
#include <foregone/support/refusal.hpp>

namespace foregone {

FOREGONE_MISTAKE(detector_of_categories, "an integer-only detector takes readings, and no categories; use "
                                         "the int8 detector, or leave the text columns out");
FOREGONE_MISTAKE(not_an_autoencoder, "a detector is made from a float or int8 model with as many outputs as "
                                     "inputs; in round brackets, train gives it as .model");
FOREGONE_MISTAKE(rows_have_targets, "a detector learns from normal rows alone; read the file with no target, "
                                    "or pick them with normal_rows<data, class>()");

namespace detail {

/// The `error` for a model and data that make no detector, or `nullptr`.
template <class Model, class Data>
constexpr auto detector_mistake() {
    if constexpr (!float_network<Model> && !quantized_model<Model>)
        return error<not_an_autoencoder<Model>>;
    else if constexpr (Model::inputs != Model::outputs)
        return error<not_an_autoencoder<network_inputs<Model::inputs>, network_outputs<Model::outputs>>>;
    else if constexpr (Data::targets != Data::inputs)
        return error<rows_have_targets<target_columns<Data::targets>>>;
    else
        return width_mistake<Model, Data>();
}

} // namespace detail

} // namespace foregone
