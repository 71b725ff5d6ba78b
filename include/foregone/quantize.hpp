#pragma once

/// Int8 models.

#include <foregone/version.hpp>

#include <foregone/support/macros_off.hpp>

#include <foregone/model.hpp>
#include <foregone/quantize/error.hpp>
#include <foregone/quantize/integer_only.hpp>
#include <foregone/quantize/predict.hpp>
#include <foregone/quantize/quantize.hpp>
#include <foregone/quantize/staged.hpp>
#include <foregone/quantize/with_front.hpp>

#include <foregone/support/macros_on.hpp>
