#pragma once

/// Bounds and proofs over whole ranges of inputs. docs/soundness.md has the argument for their soundness.

#include <foregone/version.hpp>

#include <foregone/support/macros_off.hpp>

#include <foregone/model.hpp>
#include <foregone/prove/errors.hpp> // first, so that an error shows a short trail of includes
#include <foregone/prove/questions.hpp>
#include <foregone/prove/stability.hpp>

#include <foregone/support/macros_on.hpp>
