#pragma once

/// All that it takes to write down and run a floating-point model.

#include <foregone/version.hpp>

#include <foregone/support/macros_off.hpp>

// First, because Clang prints the chain of includes that leads to an error.
#include <foregone/support/refusal.hpp>

#include <foregone/layers/add.hpp>
#include <foregone/layers/clamp.hpp>
#include <foregone/layers/concatenate.hpp>
#include <foregone/layers/convolution.hpp>
#include <foregone/layers/dense.hpp>
#include <foregone/layers/dropout.hpp>
#include <foregone/layers/layer_norm.hpp>
#include <foregone/layers/multiply.hpp>
#include <foregone/layers/pooling.hpp>
#include <foregone/layers/prelu.hpp>
#include <foregone/layers/recurrent.hpp>
#include <foregone/layers/scaling.hpp>
#include <foregone/layers/slice.hpp>
#include <foregone/model/activations.hpp>
#include <foregone/model/gated_activations.hpp>
#include <foregone/model/named.hpp>
#include <foregone/model/network.hpp>
#include <foregone/model/predict.hpp>
#include <foregone/model/softmax.hpp>
#include <foregone/model/with_front.hpp>

#include <foregone/support/macros_on.hpp>
