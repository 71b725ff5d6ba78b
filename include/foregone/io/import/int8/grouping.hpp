#pragma once

/// From the operations of a plan in int8 to layers. Nothing is folded here, since each rounding must stay
/// where the file has it.
///
/// 1. A layer starts at the first operation that no layer has yet, and goes on to the next `quantise`. On the
///    way it may have a bias or a square, and a clip, which only narrows its range of codes.
/// 2. A layer that picks from its inputs needs no `quantise`: its codes mean what they did.
/// 3. Any run of operations that treat all cells alike is one table.

#include <foregone/io/import/layers.hpp>
#include <foregone/io/import/plan.hpp>
#include <foregone/quantize/tflite/operations.hpp>
#include <foregone/quantize/tflite/softmax.hpp>

namespace foregone::importer {

class int8_grouping : readers_of_signals {
public:
    constexpr int8_grouping(const plan& source, layer_list& target)
        : readers_of_signals(source), model(source), list(target) {}

    constexpr void run() {
        for (int start = 1; start <= model.length && !list.found.any(); ++start)
            if (uses[start].readers > 0 && !taken[start]) add_layer(start);
        if (list.depth == 0 && !list.found.any()) list.found = {{}, plan_problem::unsupported_operands};
    }

private:
    const plan& model;
    layer_list& list;
    bool taken[plan::capacity + 1]{};
    affine_coding codings[plan::capacity + 1]{};
    int end = 0;    ///< Of `list.operations`.
    int signal = 0; ///< In which the layer at hand ends so far.

    /// The only reader of a signal, if it is of this kind.
    [[nodiscard]] constexpr const operation* reader_of(int read, operation::kinds kind) const {
        const bool only = read != model.output && uses[read].readers == 1;
        return only && model.maker_of(uses[read].read_by).kind == kind ? &model.maker_of(uses[read].read_by)
                                                                       : nullptr;
    }

    constexpr const operation& take(int made) {
        taken[signal = made] = true;
        return *(list.operations[end++] = &model.maker_of(made));
    }

    constexpr bool take_if(bool condition) {
        if (condition) take(uses[signal].read_by);
        return condition;
    }

    [[nodiscard]] constexpr bool clip_follows() const {
        const operation* next = reader_of(signal, operation::activate);
        return next && next->activation.kind == planned_activation::clip;
    }

    /// The coding of the `quantise` that follows a signal, behind a clip or more concatenations.
    [[nodiscard]] constexpr affine_coding coding_after(int read) const {
        while (model.maker_of(read).kind == operation::concatenate &&
               reader_of(read, operation::concatenate) &&
               reader_of(read, operation::concatenate)->factor == 0)
            read = uses[read].read_by;
        if (read == signal && clip_follows()) read = uses[read].read_by;
        const operation* rounding = reader_of(read, operation::quantise);
        return rounding ? rounding->coding : affine_coding{};
    }

    static constexpr bool fits_a_table(const operation& own) {
        return own.kind == operation::activate ? !own.activation.is_joint()
                                               : own.is_columnwise() && own.period() == 1;
    }

    [[nodiscard]] constexpr affine_coding coding_read(const operation& reader, int k) const {
        const int cell = reader.kind == operation::copy ? reader.operand.offset : 0;
        return reader.from[k] == 0 ? model.input_ports.at[model.input_ports.holding(cell)].coding
                                   : codings[reader.from[k]];
    }

    constexpr void add_layer(int start) {
        const int first = end;
        const operation& head = take(start);
        // A constant minus a signal is a negation, and then a shift.
        const operation* shift = reader_of(signal, operation::shift);
        take_if(head.kind == operation::multiply && head.operand.type == encoding::immediate &&
                head.operand.offset * head.factor == -1 && shift && holds_codes(*shift));
        const operation& main = *list.operations[end - 1];

        const int second = head.is_join() ? 1 : 0;
        planned_layer made{layer_kind(main.kind),
                           {uses[head.from[0]].renumbered, uses[head.from[second]].renumbered},
                           {main.shapes[0], main.shapes[second]},
                           main.output,
                           {},
                           first,
                           end - 1,
                           end,
                           main.where,
                           {coding_read(head, 0), coding_read(head, second)},
                           {},
                           false};
        const plan_problem problem = made.codings[0].scale == 0 || made.codings[1].scale == 0
                                         ? plan_problem::partly_quantised
                                         : complete(made, main);
        if (problem != plan_problem::none) list.found = {main.where, problem};
        made.last = end;
        made.takes_in_previous = main.kind == operation::add && made.shapes[0] == made.shapes[1] &&
                                 list.depth > 0 && list.layers[list.depth - 1].has_weights() &&
                                 list.main_of(list.layers[list.depth - 1]).groups == 1 &&
                                 uses[head.from[made.from[1] == list.depth]].readers == 1 &&
                                 (made.from[0] == list.depth || made.from[1] == list.depth);
        codings[signal] = made.output_coding;

        const bool changes_nothing =
            main.kind == operation::quantise && made.output_coding == made.codings[0];
        uses[signal].renumbered = changes_nothing                           ? made.from[0]
                                  : list.append(made, int8_parameter_limit) ? list.depth
                                                                            : 0;
    }

    /// Takes in the operations behind the main one.
    constexpr plan_problem complete(planned_layer& made, const operation& main) {
        const affine_coding before = made.codings[0];
        if (main.kind == operation::quantise) return made.output_coding = main.coding, plan_problem::none;
        if (main.kind == operation::activate && main.activation.is_joint()) {
            made.activation = {main.activation.kind, 0, 0};
            made.output_coding = main.activation.kind == planned_activation::softmax
                                     ? tflite::probability
                                     : tflite::log_probability;
            return made.output.last() <= int{tflite::widest_softmax} ? plan_problem::none
                                                                     : plan_problem::too_large;
        }
        if (main.kind == operation::concatenate && main.factor == 1)
            return made.output_coding = before, plan_problem::none;

        if (fits_a_table(main) && !holds_codes(main)) {
            made.kind = planned_layer::identity;
            while (take_if(signal != model.output && uses[signal].readers == 1 &&
                           fits_a_table(model.maker_of(uses[signal].read_by)))) {
            }
        } else if (made.has_weights()) {
            if (!main.quantised.given || main.operand.type == encoding::int32)
                return plan_problem::partly_quantised;
            const operation* bias = reader_of(signal, operation::shift);
            take_if(bias && bias->factor == 1 && made.output.last() % bias->period() == 0);
        } else if (main.kind <= operation::multiply || main.kind == operation::prelu) {
            if (!holds_codes(main) || main.quantised.stride != 0) return plan_problem::partly_quantised;
            if (made.output.last() % main.period() != 0 || made.output.last() > width_limit)
                made.output = made.shapes[0] =
                    made.shapes[1] = {2, {volume(made.output) / main.period(), main.period()}};
        } else if (made.kind <= planned_layer::identity) {
            return plan_problem::unsupported_operands;
        }

        const operation* square = reader_of(signal, operation::activate);
        take_if(square && square->activation.kind == planned_activation::square &&
                made.kind != planned_layer::identity &&
                (main.kind == operation::subtract || (main.kind == operation::shift && main.factor == -1)));

        const affine_coding after = coding_after(signal);
        const bool can_keep = main.kind == operation::copy || main.kind == operation::max_pool ||
                              main.kind == operation::average_pool ||
                              (main.kind == operation::concatenate && before == made.codings[1]);
        const bool must_keep = main.kind == operation::max_pool ||
                               (main.kind == operation::average_pool && main.factor == 0 && main.is_padded());
        if (can_keep && (after.scale == 0 || (must_keep && after != before)))
            return made.output_coding = before, plan_problem::none;
        take_if(clip_follows());
        const bool rounded = take_if(reader_of(signal, operation::quantise) != nullptr);
        made.output_coding = after;
        return after.scale != 0 && (rounded || main.kind == operation::concatenate)
                   ? plan_problem::none
                   : plan_problem::partly_quantised;
    }
};

} // namespace foregone::importer
