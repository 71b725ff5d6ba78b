#pragma once

/// Networks that run a sample at a time. A TCN has four causal layers of kernel 3, with dilations 1 to 8.

#include <foregone/model.hpp>

namespace shapes {

using namespace foregone;

template <std::size_t Channels, class Layer, std::size_t Outputs = 1>
using recurrent_net = network<input<32, Channels>, Layer, dense<Outputs>>;

template <std::size_t Filters, class Activation, std::size_t... Dilations>
using causal = sequence<conv1d<Filters, 3, Activation, causal_padding, dilation<Dilations>>...>;

template <std::size_t Channels, std::size_t Filters, class Activation, std::size_t Outputs>
using tcn =
    network<input<32, Channels>, causal<Filters, Activation, 1, 2, 4, 8>, last_position, dense<Outputs>>;

using lstm_8 = recurrent_net<1, lstm<8>>;
using lstm_20 = recurrent_net<1, lstm<20>>;
using lstm_40 = recurrent_net<1, lstm<40>>;
using gru_8 = recurrent_net<1, gru<8>>;
using gru_32 = recurrent_net<6, gru<32>, 4>;
using tcn_8 = tcn<1, 8, foregone::tanh, 1>;
using tcn_16 = tcn<3, 16, relu, 4>;

} // namespace shapes
