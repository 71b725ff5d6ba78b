#pragma once

/// The checks that every layer must pass, for a layer of your own too. `foregone.hpp` does not include this.

// First, because compilers print the chain of includes that leads to an error.
#include <foregone/model.hpp>

#include <foregone/foregone.hpp>

#include <foregone/support/macros_off.hpp>

#include <foregone/conformance/suite.hpp>

#include <foregone/support/macros_on.hpp>
