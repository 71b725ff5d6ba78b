#pragma once

/// A graph that takes one position of a sequence at a time, by the roles of model/step_plan.hpp.

#include <foregone/host/c/graph.hpp>
#include <foregone/model/step_plan.hpp>

#include <algorithm>
#include <cstddef>

namespace foregone::host::c99 {

/// The members of the state's struct, and the statements that give them their first values.
struct state_layout {
    string members, reset;

    void add(const string& type, const string& name, std::size_t frames, std::size_t width,
             const table& first = table::of("0")) {
        const loop t{"t", frames}, c{"c", width};
        append(members, "\n", fill("$1 $2[$3];", {type, name, frames * width}));
        append(reset, "\n", nest({t, c}, fill("state->$1[$2] = $3;", {name, t * width + c, first[c]})));
    }
};

/// Moves the frames that a convolution has seen up by one, and puts the new one behind them.
inline string push_frame(const string& history, const string& frame, const window& over) {
    const loop i{"i", (over.width - 1) * over.channels}, c{"c", over.channels};
    return lines({i.count > 0 ? nest({i}, fill("$1[$2] = $1[$3];", {history, i, i + c.count})) : "",
                  nest({c}, fill("$1[$2] = $3[$4];", {history, c + i.count, frame, c}))});
}

/// Adds the function `step_layers(state, x, y)`, for a state of the type `name_state`. The graph's own
/// functions must be there already.
template <class Graph, class Cell, class Input = Cell>
state_layout add_steps(source_file& file, const typename Graph::layers& layers, const string& name) {
    const auto& plan = foregone::detail::step_plan_of<Graph>;
    constexpr bool converts = !std::is_same_v<Input, Cell> && !starts_with_samples<Graph>;
    const auto place = [](std::size_t signal) -> string {
        return signal == Graph::depth ? "y"
               : signal > 0           ? "frame_" + literal(signal)
               : converts             ? "inputs"
                                      : "x";
    };
    state_layout state;
    string code = converts ? converted(plan.frames[0]) : "";
    std::size_t latest = 0;
    detail::for_each_node<Graph>(layers, [&]<class Node, class Layer>(Node, std::size_t index,
                                                                      const Layer& layer) {
        site at =
            site_of<Node>(file, index + 1, index == 0 && !converts ? cell_name<Input>() : cell_name<Cell>());
        const step_role role = plan.roles[index];
        const std::size_t from = Node::connections.from[0];
        const string own = "state->" + at.name,
                     function = at.name + (role == step_role::whole ? "" : "_at_one");
        string step = call(function, index, Node::connections, place);
        at.sizes = {plan.frames[index + 1]};
        if (role == step_role::newest) at.source = [](std::size_t u, std::size_t) { return u; };
        if (role == step_role::convolves) {
            window& over = *at.slides;
            table padding = table::of("0");
            if constexpr (requires { layer.weights.pad_codes; })
                if (over.across.before > 0) padding = *integer_sums(at, layer, {}).padding;
            over.width = over.across.span(), over.across.before = 0;
            state.add(type_name<Cell>(), at.name, over.width, over.channels, padding);
            step = lines(
                {push_frame(own, place(from), over), fill("$1($2, $3);", {function, own, place(index + 1)})});
        }

        if constexpr (remembers<Layer>)
            if (role == step_role::remembers) {
                state.add(std::integral<Cell> ? "int32_t" : type_name<Cell>(), at.name, 1,
                          c99::state_size(layer));
                step = fill("$1_advance($2, $3, $4);", {at.name, own, place(from), place(index + 1)});
            }
        if (role != step_role::whole && role != step_role::remembers) add_function<Node>(at, function, layer);

        // Behind a convolution without padding, a layer waits for its first input, and gives zeros.
        const std::size_t late =
            role >= step_role::convolves && plan.lengths[from] > 1 ? plan.lengths[0] - plan.lengths[from] : 0;
        const loop c{"c", at.outputs()};
        latest = std::max(latest, late);
        append(code, "\n",
               lines({index + 1 < Graph::depth
                          ? fill("$1 $2[$3];", {cell_name<Cell>(), place(index + 1), c.count})
                          : "",
                      late > 0 ? nest({c}, element(place(index + 1), c) + " = 0;") : "",
                      only_if(late > 0 ? "state->age[0] >= " + literal(late) : "", step)}));
    });
    if (latest > 0) {
        state.add("int", "age", 1, 1);
        code += '\n' + fill("if (state->age[0] < $1) ++state->age[0];", {latest});
    }
    file.add(block(fill("static void step_layers($1_state* state, const $2* x, $3* y)",
                        {name, cell_name<Input>(),
                         output_name<typename Graph::template layer_type<Graph::depth - 1>>()}),
                   code));
    return state;
}

} // namespace foregone::host::c99
