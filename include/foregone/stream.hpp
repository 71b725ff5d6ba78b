#pragma once

/// `stream`, which feeds a model a sensor's samples as they come, and the `sample_queue` that brings those
/// out of an interrupt handler.

#include <foregone/version.hpp>

#include <foregone/support/macros_off.hpp>

#include <foregone/model.hpp>
#include <foregone/stream/queue.hpp>
#include <foregone/stream/stream.hpp>

#include <foregone/support/macros_on.hpp>
