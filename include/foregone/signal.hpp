#pragma once

/// Layers that turn raw samples into features: statistics, filters and spectra.

#include <foregone/model.hpp>

#include <foregone/support/macros_off.hpp>

#include <foregone/signal/features.hpp>
#include <foregone/signal/fft.hpp>
#include <foregone/signal/filters.hpp>
#include <foregone/signal/mel_bands.hpp>
#include <foregone/signal/mfcc.hpp>
#include <foregone/signal/spectrogram.hpp>

#include <foregone/support/macros_on.hpp>
