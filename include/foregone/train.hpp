#pragma once

/// Training and scoring, at compile time and at run time.

#include <foregone/version.hpp>

#include <foregone/support/macros_off.hpp>

// First, because Clang prints the chain of includes that leads to an error.
#include <foregone/metrics/status.hpp>

#include <foregone/layers/one_hot.hpp>
#include <foregone/metrics/metrics.hpp>
#include <foregone/model.hpp>
#include <foregone/model/trace.hpp>
#include <foregone/train/compiled.hpp>
#include <foregone/train/gradient.hpp>
#include <foregone/train/history.hpp>
#include <foregone/train/ope/formulas.hpp>
#include <foregone/train/ope/stream.hpp>
#include <foregone/train/train.hpp>

#include <foregone/support/macros_on.hpp>
