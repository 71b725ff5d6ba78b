#pragma once

/// The layers of an int8 model, read by the compiler. Filters come in chunks, each a `constexpr` variable
/// with an evaluation budget of its own. The bytes of the chunks, one after another, are those of the whole
/// layer's weights.

#include <foregone/io/import/int8/parameters.hpp>
#include <foregone/io/import/int8/pruning.hpp>
#include <foregone/io/import/int8/types.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <utility>

namespace foregone::importer {

template <class Operation>
struct read_operation {
    Operation operation{};
    plan_fault found{};
};

/// A `planned` model, whose list is fitted to its weights.
template <class Planned>
struct pruned : Planned {
    template <int Index, int Filters = Planned::list.layers[Index].has_weights()
                                           ? Planned::list.layers[Index].output.last()
                                           : 1>
    static constexpr survey<typename Planned::byte, std::size_t{Filters}> look{
        Planned::reader.files, Planned::list, Index, Planned::model.rounds_freely};

    template <int Index>
    static constexpr auto channels = [] {
        auto seen = run_sliced<look<Index>>.channels;
        seen.keep(seen.worth_keeping());
        return seen;
    }();

    template <int Index>
    static constexpr void fit(layer_list& fitted) {
        if constexpr (Planned::list.layers[Index].has_weights()) {
            fitted.layers[Index].rescaling = look<Index>.rescaling_of(run_sliced<look<Index>>);
            if (channels<Index>.living < channels<Index>.count)
                narrow(fitted, Index, look<Index>.summing, channels<Index>.living);
        }
    }

    static constexpr layer_list list = []<int... Index>(std::integer_sequence<int, Index...>) {
        layer_list fitted = Planned::list;
        (fit<Index>(fitted), ...);
        return fitted;
    }(std::make_integer_sequence<int, Planned::list.depth>{});

    template <int Signal>
    static constexpr kept_channels kept = [] {
        if constexpr (constexpr int maker = maker_of(Planned::list, Signal); maker >= 0)
            return channels<maker>.view();
        else
            return kept_channels{};
    }();
};

template <class Planned, int Index>
constexpr int8_reader<typename Planned::byte> int8_reader_of() {
    constexpr const planned_layer& layer = Planned::list.layers[Index];
    int8_reader<typename Planned::byte> reader{Planned::reader.files, Planned::list, layer,
                                               Planned::model.rounds_freely};
    if constexpr (requires { Planned::template kept<0>; })
        reader.inputs = Planned::template kept<Planned::list.layers[Index].from[0]>,
        reader.outputs = Planned::template kept<Index + 1>;
    return reader;
}

template <class Planned, int Index, class Operation>
struct imported_operation {
    static constexpr read_operation<Operation> result = [] {
        Operation made{};
        auto reader = int8_reader_of<Planned, Index>();
        reader.read(made);
        return read_operation<Operation>{made, reader.found};
    }();
};

template <class Planned, int Index, class Weights>
struct imported_operation<Planned, Index, tflite::weighted_sums<Weights>> {
    static constexpr std::size_t terms = Weights::terms, filters = Weights::filters;

    /// Whole blocks of four filters. The last chunk takes what is left, and so is never empty.
    static constexpr std::size_t size = 4 + slice_budget / (4 * terms + 300) / 4 * 4;
    static constexpr std::size_t full_chunks = (filters - 1) / size;

    template <std::size_t Count>
    using part = kernels::int8::dense_weights<terms, Count>;

    template <std::size_t Number, std::size_t Count = Number < full_chunks ? size : filters - Number * size>
    static constexpr auto chunk = [] {
        read_operation<tflite::weighted_sums<part<Count>>> read;
        auto reader = int8_reader_of<Planned, Index>();
        constexpr int file = Planned::list.main_of(Planned::list.layers[Index]).operand.file;
        for (std::size_t f = 0; f < Count; ++f)
            reader.read_filter(read.operation, f, Number * size + f, Planned::template bytes<file>());
        read.found = reader.found;
        return read;
    }();

    template <std::size_t... Number>
    static constexpr part<filters> joined_weights(std::index_sequence<Number...>) {
        if constexpr (full_chunks == 0) {
            return chunk<0>.operation.weights;
        } else {
            const struct {
                part<size> full[full_chunks];
                part<filters - full_chunks * size> last;
            } all{{chunk<Number>.operation.weights...}, chunk<full_chunks>.operation.weights};
            return __builtin_bit_cast(part<filters>, all);
        }
    }

    template <std::size_t... Number>
    static constexpr auto join(std::index_sequence<Number...>) {
        read_operation<tflite::weighted_sums<Weights>> all{{}, first_of({chunk<Number>.found...})};
        auto& sums = all.operation;
        const auto add = [&](std::size_t first, const auto& read) {
            for (std::size_t f = 0; f < read.filters; ++f) {
                sums.biases[first + f] = read.biases[f];
                sums.multipliers[first + f] = read.multipliers[f];
                sums.shifts[first + f] = read.shifts[f];
                if constexpr (is_grouped) {
                    int weights[terms];
                    read.weights.get(f, weights);
                    sums.weights.set(first + f, weights);
                }
            }
            return true;
        };
        [[maybe_unused]] const bool added[] = {add(Number * size, chunk<Number>.operation)...};
        if constexpr (requires { sums.weights.dense; })
            sums.weights.dense = joined_weights(std::make_index_sequence<full_chunks>{});
        else if constexpr (!is_grouped)
            sums.weights = joined_weights(std::make_index_sequence<full_chunks>{});
        int8_reader_of<Planned, Index>().read_ends(sums);
        return all;
    }

    static constexpr bool is_grouped = requires { requires Weights::geometry::groups > 1; };
    static constexpr auto result = join(std::make_index_sequence<full_chunks + 1>{});
};

template <class Planned, int Index, class Weights>
struct imported_operation<Planned, Index, tflite::sums_and_addition<Weights>> {
    static constexpr auto result = [] {
        constexpr auto& sums = imported_operation<Planned, Index - 1, tflite::weighted_sums<Weights>>::result;
        read_operation<tflite::sums_and_addition<Weights>> both{{sums.operation, {}}, sums.found};
        int8_reader_of<Planned, Index>().read(both.operation.add,
                                              Planned::list.layers[Index].from[0] != Index);
        return both;
    }();
};

template <class Planned,
          class Model = typename int8_model_of<Planned::list, Planned::model.input_ports.count,
                                               Planned::model.output_ports.count>::type,
          class = std::make_index_sequence<Model::network::depth>>
struct imported_int8_model;

template <class Planned, class Model, std::size_t... Index>
struct imported_int8_model<Planned, Model, std::index_sequence<Index...>> {
    template <std::size_t I>
    using layer_type = typename Model::network::template layer_type<I>;
    template <std::size_t I>
    using part =
        imported_operation<Planned, planned_index(Planned::list, I), typename layer_type<I>::operation>;

    using type = Model;
    static constexpr plan_fault found = first_of({part<Index>::result.found...});

    static constexpr Model assembled() {
        Model model{};
        ((static_cast<typename layer_type<Index>::operation&>(model.core.template layer<Index>()) =
              part<Index>::result.operation),
         ...);
        set_codings(model, Planned::model, Planned::list);
        return model;
    }
};

} // namespace foregone::importer
