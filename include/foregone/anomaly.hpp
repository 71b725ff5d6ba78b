#pragma once

/// Anomaly detection with an autoencoder.

#include <foregone/version.hpp>

#include <foregone/support/macros_off.hpp>

// First, because Clang prints the chain of includes that leads to an error.
#include <foregone/metrics/status.hpp>

#include <foregone/anomaly/make_detector.hpp>
#include <foregone/anomaly/normal_rows.hpp>
#include <foregone/anomaly/quantize.hpp>
#include <foregone/metrics/metrics.hpp>
#include <foregone/quantize.hpp>

#include <foregone/support/macros_on.hpp>
