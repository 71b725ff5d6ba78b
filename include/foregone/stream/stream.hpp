#pragma once

/// A model that is fed one sample at a time, and gives the bits that it would for each whole window.
///
/// Padding is the one thing that a window has and a stream has not. So where the first positions of the cut
/// signal depend on it, they are worked out again for each window, by steps from a new state.

#include <foregone/math/vector.hpp>
#include <foregone/model/hop.hpp>
#include <foregone/model/inputs.hpp>
#include <foregone/model/stepping.hpp>
#include <foregone/stream/cutting.hpp>
#include <foregone/stream/sliding_buffer.hpp>
#include <foregone/support/refusal.hpp>

#include <cstddef>
#include <optional>
#include <type_traits>
#include <utility>

namespace foregone {

FOREGONE_MISTAKE(stream_needs_a_model,
                 "a stream takes a model first; the result of train in round brackets holds it as .model");
FOREGONE_MISTAKE(not_an_option_of_stream,
                 "after the model, a stream takes fg::hop{samples}, and then fg::samples_of<type>");
FOREGONE_MISTAKE(model_is_temporary, "a stream points to its model; keep that in a variable of its own");
FOREGONE_MISTAKE(samples_are_not_integers,
                 "this stream keeps integers, and would drop the fractions; push the sensor's raw readings");

namespace detail {

template <class Model>
concept takes_samples = requires { typename Model::input_type; };

template <class Model>
concept gives_class = integer_only_model<Model> && !takes_categories<Model>;

/// The samples of a model that is not cut.
template <class Model, class Sample, class Cut = cutting<Model>>
class whole_windows {
public:
    static constexpr std::size_t most_multiply_accumulates = Model::multiply_accumulates;

    constexpr void push(const Model& /*model*/, const auto* sample) { samples_.push(sample); }
    constexpr auto finish(const Model& model) {
        if constexpr (gives_class<Model>)
            return classified_outputs(model, model.core(model.encode(samples_.row)));
        else
            return model(samples_.row);
    }
    constexpr void drop(std::size_t samples) { samples_.drop(samples); }
    constexpr void reset() { samples_.reset(); }

private:
    sliding_buffer<Sample, Cut::length, Cut::channels> samples_;
};

/// What one that is has worked out so far.
template <class Model, class Sample, class Cut = cutting<Model>>
class stepped_windows {
    using graph = typename Cut::graph;
    using cell = typename Cut::cell;
    static constexpr std::size_t first = Cut::first, cut = Cut::cut;
    static constexpr auto& plan = step_plan_of<graph, first, Cut::frame>;
    static constexpr std::size_t width = plan.frames[cut], edge = plan.edges[cut];
    static constexpr std::size_t delay = plan.lengths[first] - plan.lengths[cut];

    template <std::size_t... Index>
    static constexpr std::size_t work_of(std::index_sequence<Index...>) {
        constexpr std::size_t whole[] = {graph::template layer_type<Index>::multiply_accumulates...};
        std::size_t work = Model::multiply_accumulates;
        for (std::size_t layer = 0; layer < cut; ++layer)
            work -= whole[layer] - whole[layer] / plan.lengths[layer + 1] *
                                       (layer < first || edge == 0 ? 1 : 1 + delay + edge);
        return work;
    }

public:
    static constexpr std::size_t most_multiply_accumulates =
        work_of(std::make_index_sequence<graph::depth>{});

    constexpr void push(const Model& model, const auto* sample) {
        cell frame[Cut::frame];
        if constexpr (first > 0) {
            samples_.push(sample);
            if (!samples_.is_full()) return;
            using framing = typename graph::template layer_type<0>;
            boost::hana::at_c<0>(Cut::layers(model)).forward_frame(+samples_.row.cells, +frame);
            const row_view<cell> made[1]{{frame}};
            activate<typename framing::activation, Cut::frame>(made, made, 1);
            samples_.drop(Cut::frame_hop);
        } else if constexpr (std::is_integral_v<cell>) {
            bool finite = true;
            for (std::size_t c = 0; c < Cut::frame; ++c) frame[c] = Cut::encode(model, sample[c], c, finite);
            spoilt_ = !finite ? Cut::length : spoilt_ - (spoilt_ > 0 ? 1 : 0);
        } else {
            for (std::size_t c = 0; c < Cut::frame; ++c) frame[c] = static_cast<cell>(sample[c]);
        }
        if constexpr (edge > 0) frames_.push(+frame);
        if constexpr (cut > first) {
            cell newest[width];
            steps_.step(Cut::layers(model), frame, +newest);
            if (waiting_ == 0)
                signal_.push(+newest);
            else
                --waiting_;
        } else {
            signal_.push(+frame);
        }
    }

    constexpr auto finish(const Model& model) {
        if constexpr (edge > 0) {
            steps anew;
            for (std::size_t t = 0; t < delay + edge; ++t)
                anew.step(Cut::layers(model), frames_.row.cells + t * Cut::frame,
                          signal_.row.cells + (t < delay ? 0 : t - delay) * width);
        }
        return Cut::template finish<cut>(model, +signal_.row.cells, spoilt_ == 0);
    }

    constexpr void drop(std::size_t samples) {
        if constexpr (edge > 0) frames_.drop(samples / Cut::frame_hop);
        signal_.drop(samples / Cut::frame_hop);
    }

    constexpr void reset() {
        if constexpr (first > 0) samples_.reset();
        if constexpr (edge > 0) frames_.reset();
        signal_.reset();
        steps_ = {};
        waiting_ = delay;
        spoilt_ = 0;
    }

private:
    template <bool Needed, class Member>
    using only_if = std::conditional_t<Needed, Member, no_parameters>;
    using steps = only_if<(cut > first), stepper<graph, cell, first, cut, Cut::frame>>;

    static constexpr std::size_t frame_length = [] {
        if constexpr (first > 0) return std::size_t{graph::template layer_type<0>::frame_length};
        return std::size_t{1};
    }();

    only_if<(first > 0), sliding_buffer<Sample, frame_length, Cut::channels>> samples_;
    only_if<(edge > 0), sliding_buffer<cell, plan.lengths[first], Cut::frame>> frames_;
    steps steps_;
    sliding_buffer<cell, plan.lengths[cut], width> signal_;
    std::size_t waiting_ = delay; ///< steps, until the cut signal has its first position
    std::size_t spoilt_ = 0;      ///< samples, until one that no code could stand for has left the window
};

/// Calling this while compiling is the error, and its name the message.
void hop_must_be_above_zero_and_a_multiple_of_the_hop_of_the_frames();

template <std::size_t Multiple>
struct checked_hop : hop {
    consteval checked_hop(hop given) : hop{given} {
        if (samples == 0 || samples % Multiple != 0)
            hop_must_be_above_zero_and_a_multiple_of_the_hop_of_the_frames();
    }
};

} // namespace detail

/// How a stream keeps samples that it cannot work on yet: `stream live{model, hop{160},
/// samples_of<std::int16_t>}`.
template <class Sample>
inline constexpr std::type_identity<Sample> samples_of{};

/// The model must outlive it.
template <class Model, class Sample = typename Model::input_type>
class stream {
    using cut = detail::cutting<Model>;
    using windows = std::conditional_t<(cut::cut > 0), detail::stepped_windows<Model, Sample>,
                                       detail::whole_windows<Model, Sample>>;

    using outputs = decltype(std::declval<const Model&>()(std::declval<vector<Sample, Model::inputs>>()));

public:
    using result = std::conditional_t<detail::gives_class<Model>, classified<outputs>, outputs>;
    static constexpr std::size_t length = cut::length, channels = cut::channels;

    /// The most work of one `push`: that of the one which completes a window.
    static constexpr std::size_t most_multiply_accumulates = windows::most_multiply_accumulates;

    /// Where frames make that necessary, the compiler checks the hop. Otherwise it may be any number, and 0
    /// counts as 1.
    constexpr explicit stream(
        const Model& model,
        std::conditional_t<(cut::frame_hop > 1), detail::checked_hop<cut::frame_hop>, hop> every =
            hop{cut::frame_hop},
        std::type_identity<Sample> /*kept_as*/ = {})
        : model_(&model), hop_(every.samples > 0 ? every.samples : 1) {}
    constexpr explicit stream(const Model&& model, auto...) : stream(model) {
        refuse(error<model_is_temporary<Sample>>);
    }

    /// The outputs, if this sample completes a window: first after `length` of them, and then after each hop.
    template <fixed_row Row>
    constexpr std::optional<result> push(const Row& sample) {
        using mistake = first_mistake_of<
            unless<!std::is_pointer_v<Row>, pointer_has_no_length<Row>>,
            unless<length_of<Row> == channels,
                   wrong_number_of_channels<expected_count<channels>, given_count<length_of<Row>>>>,
            unless<std::is_integral_v<element_of<Row>> || !std::is_integral_v<Sample>,
                   samples_are_not_integers<element_of<Row>>>>;
        if constexpr (!std::is_void_v<mistake>) {
            refuse(error<mistake>);
            return {};
        } else {
            windows_.push(*model_, &sample[0]);
            if (--due_ > 0) return {};
            due_ = hop_;
            std::optional<result> answer{result{windows_.finish(*model_)}};
            windows_.drop(hop_);
            return answer;
        }
    }

    /// `push({x, y, z})`, with numbers of one type,
    template <class Value, std::size_t Count>
        requires std::is_arithmetic_v<Value>
    constexpr std::optional<result> push(const Value (&sample)[Count]) {
        return push<Value[Count]>(sample);
    }

    /// or of several.
    template <std::size_t Count>
    constexpr std::optional<result> push(const Sample (&sample)[Count]) {
        return push<Sample[Count]>(sample);
    }

    /// `push(x)` or `push(x, y, z)`
    template <class... Values>
        requires(std::is_arithmetic_v<Values> && ...)
    constexpr std::optional<result> push(Values... sample) {
        return push(vector{sample...});
    }

    /// Pushes the samples of a `sample_queue` until one completes a window, or it is empty. No window spans
    /// lost samples.
    template <class Queue>
    constexpr std::optional<result> push_from(Queue& queue) {
        for (typename Queue::entry next; queue.pop(next);) {
            if (next.after_gap) reset();
            if (const std::optional<result> answer = push(next.sample)) return answer;
        }
        return {};
    }

    /// Forgets all samples.
    constexpr void reset() {
        windows_.reset();
        due_ = length;
    }

private:
    const Model* model_;
    std::size_t hop_;
    std::size_t due_ = length; ///< samples, until the next window is complete
    windows windows_{};
};

/// Stands in for a stream that was given the wrong arguments, and reports the `Mistake`.
template <class Mistake>
class stream<refused, Mistake> {
    struct anything {
        constexpr anything(const auto&... /*ignored*/) {}
    };

public:
    constexpr explicit stream(const auto&... /*arguments*/) { refuse(error<Mistake>); }

    static constexpr std::optional<refused> push(anything, const auto&...) { return {}; }
    static constexpr std::optional<refused> push_from(anything) { return {}; }
    static constexpr void reset() {}
};

template <class Model, class... Options>
stream(const Model&, const Options&...)
    -> stream<refused, first_mistake_of<unless<!any_refused<Model>, refused>,
                                        unless<detail::takes_samples<Model>, stream_needs_a_model<Model>>,
                                        not_an_option_of_stream<Options...>>>;
template <class Model>
stream(const Model&) -> stream<Model>;
template <class Model>
stream(const Model&, hop) -> stream<Model>;
template <class Model, class Sample>
stream(const Model&, hop, std::type_identity<Sample>) -> stream<Model, Sample>;

} // namespace foregone
