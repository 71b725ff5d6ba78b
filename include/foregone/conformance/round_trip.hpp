#pragma once

#include <foregone/conformance/samples.hpp>
#include <foregone/conformance/status.hpp>
#include <foregone/io/load.hpp>
#include <foregone/io/save.hpp>

namespace foregone::detail {

/// The outputs are compared too, because `==` does not see a number that lies outside `parameters`.
template <storable_model Model>
conformance_status check_round_trip(const Model& model) {
    Model loaded{};
    const auto x = sample_rows<float, 4, Model::inputs>(seed{8});
    const bool restored = load(loaded, save(model)) && loaded == model && loaded(x) == model(x);
    return {restored ? conformance_problem::none : conformance_problem::not_restored};
}

} // namespace foregone::detail
