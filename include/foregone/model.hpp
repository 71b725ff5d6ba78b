#pragma once

/// All that it takes to write down and run a floating-point model.

#include <foregone/version.hpp>

#include <foregone/support/macros_off.hpp>

#include <foregone/model/activations.hpp>
#include <foregone/model/dense.hpp>
#include <foregone/model/named.hpp>
#include <foregone/model/network.hpp>
#include <foregone/model/scaling.hpp>
#include <foregone/model/softmax.hpp>

#include <foregone/support/macros_on.hpp>
