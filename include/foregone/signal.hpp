#pragma once

/// Layers that turn raw samples into features: statistics, filters and spectra.

#include <foregone/model.hpp>

#include <foregone/support/macros_off.hpp>

#include <foregone/signal/features.hpp>

#include <foregone/support/macros_on.hpp>
