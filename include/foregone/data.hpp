#pragma once

/// Data sets: read from CSV or WAV files or written inline, cut into windows, and split.

#include <foregone/version.hpp>

#include <foregone/support/macros_off.hpp>

// First, because Clang prints the chain of includes that leads to an error.
#include <foregone/data/mistakes.hpp>
#include <foregone/model/mistakes.hpp>

#include <foregone/data/classes.hpp>
#include <foregone/data/csv.hpp>
#include <foregone/data/dataset.hpp>
#include <foregone/data/filling.hpp>
#include <foregone/data/split.hpp>
#include <foregone/data/wav.hpp>
#include <foregone/data/windows.hpp>
#include <foregone/data/windows/split.hpp>
#include <foregone/data/written.hpp>

#include <foregone/support/macros_on.hpp>
