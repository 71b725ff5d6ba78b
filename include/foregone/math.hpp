#pragma once

/// Matrices, elementary functions, random numbers, and `check_near`.

#include <foregone/version.hpp>

#include <foregone/support/macros_off.hpp>

#include <foregone/math/algebra.hpp>
#include <foregone/math/check.hpp>
#include <foregone/math/elementary.hpp>
#include <foregone/math/random.hpp>
#include <foregone/math/trigonometric.hpp>

#include <foregone/support/macros_on.hpp>
