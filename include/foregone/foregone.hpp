#pragma once

/// The whole library. Each header below can be included alone, and costs less.

// First, because compilers print the chain of includes that leads to an error.
#include <foregone/model.hpp>

#include <foregone/anomaly.hpp>
#include <foregone/data.hpp>
#include <foregone/io.hpp>
#include <foregone/io/load_trained.hpp>
#include <foregone/math.hpp>
#include <foregone/prove.hpp>
#include <foregone/quantize.hpp>
#include <foregone/signal.hpp>
#include <foregone/stream.hpp>
#include <foregone/train.hpp>
