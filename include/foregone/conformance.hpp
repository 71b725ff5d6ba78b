#pragma once

/// The checks that every layer must pass, for a layer of your own too. `foregone.hpp` does not include this.

#include <foregone/foregone.hpp>

#include <foregone/support/macros_off.hpp>

#include <foregone/conformance/suite.hpp>

#include <foregone/support/macros_on.hpp>
