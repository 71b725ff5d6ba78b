#pragma once

/// Importing by the compiler.
///
/// 1. Run the front end as a sliced job. Its plan gives the layers, and they give the type.
/// 2. Read the weights in chunks of rows, each a `constexpr` variable with an evaluation budget of its own.
///    No chunk depends on another, so the model is not copied from slice to slice.
/// 3. Put the model together once, a whole row at a time.

#include <foregone/io/import/grouping.hpp>
#include <foregone/io/import/int8/compile_time.hpp>
#include <foregone/io/import/parameters.hpp>
#include <foregone/io/import/plan.hpp>
#include <foregone/io/import/recurrent_parameters.hpp>
#include <foregone/io/import/report.hpp>
#include <foregone/io/import/status.hpp>
#include <foregone/io/import/tensor.hpp>
#include <foregone/io/import/types.hpp>
#include <foregone/io/mistakes.hpp>
#include <foregone/model/layer_facts.hpp>
#include <foregone/model/named.hpp>
#include <foregone/model/network.hpp>
#include <foregone/support/bytes.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace foregone::importer {

/// GCC 16 fails on `layer_list{}` in a template.
constexpr layer_list no_layers() { return {}; }

/// The files, and the layers that a front end finds in them.
template <template <class> class FrontEnd, const auto& File, const auto&... SideFile>
struct planned {
    using byte = byte_of<std::remove_cvref_t<decltype(File)>>;
    using problem_type = typename FrontEnd<byte>::problem_type;
    static constexpr FrontEnd<byte> reader{{view_of(File), view_of(SideFile)...}};
    static constexpr fault<problem_type> found = run_sliced<reader>.found();
    static constexpr const plan& model = run_sliced<reader>.model;
    static constexpr class_table labels = model.labels;
    static constexpr layer_list list = found.any() ? no_layers() : group(model);

    static constexpr auto status_of(const plan_fault& later) {
        return importer::status_of(reader, run_sliced<reader>, later);
    }
    static constexpr import_status<problem_type> status = status_of(list.found);

    template <int Number>
    static constexpr decltype(auto) bytes() {
        if constexpr (Number == 0)
            return indexable(File);
        else
            return indexable(SideFile...);
    }
};

template <class Planned, std::size_t Index, class Layer>
struct imported_layer {
    static constexpr tensor weights = weights_of(Planned::list, Planned::list.layers[Index]);
    using bytes = decltype(Planned::template bytes<weights.file>());
    static constexpr layer_reader<Layer, std::conditional_t<weights.type == encoding::float64, double, float>,
                                  typename Planned::byte, bytes>
        reader{Planned::reader.files, Planned::list, Planned::list.layers[Index],
               Planned::template bytes<weights.file>()};

    static constexpr int rows_per_chunk =
        1 + slice_budget / 2 /
                (reader.fold_cost() + (weights.type > encoding::float64 ? 5 : 1) * reader.row_cost);
    using chunks = std::make_integer_sequence<int, (reader.rows + rows_per_chunk - 1) / rows_per_chunk>;

    struct chunk_of_rows {
        typename decltype(reader)::row_type
            rows[std::size_t{rows_per_chunk < reader.rows ? rows_per_chunk : reader.rows}];
        plan_fault found;
    };

    static constexpr chunk_of_rows read_from(int first) {
        chunk_of_rows read{};
        for (int r = 0; r < rows_per_chunk && first + r < reader.rows; ++r)
            reader.read_row(run_sliced<reader>, first + r, read.rows[r], read.found);
        return read;
    }

    template <int Number>
    static constexpr chunk_of_rows chunk = read_from(Number * rows_per_chunk);

    template <int... Number>
    static constexpr plan_fault first_problem(std::integer_sequence<int, Number...>) {
        return first_of({run_sliced<reader>.found, chunk<Number>.found...});
    }

    template <int... Number>
    static constexpr Layer join(std::integer_sequence<int, Number...>) {
        const chunk_of_rows* const all[] = {&chunk<Number>...};
        Layer joined;
        for (int r = 0; r < reader.rows; ++r)
            joined.parameters.rows[r] = all[r / rows_per_chunk]->rows[r % rows_per_chunk];
        return joined;
    }

    static constexpr plan_fault found = first_problem(chunks{});
    static constexpr Layer layer = join(chunks{});
};

template <class Planned>
using planned_network =
    typename network_for<std::conditional_t<Planned::model.doubles, double, float>, Planned::list>::type;

template <class Network>
inline constexpr auto layers_to_read = layer_facts<typename Network::graph>::with_parameters;

template <class Planned, class Network = planned_network<Planned>,
          class Numbers = std::make_index_sequence<layers_to_read<Network>.size()>>
struct imported_network;

template <class Planned, class Network, std::size_t... Number>
struct imported_network<Planned, Network, std::index_sequence<Number...>> {
    template <std::size_t N, std::size_t Index = layers_to_read<Network>.member(N)>
    using part = imported_layer<Planned, Index, typename Network::template layer_type<Index>>;

    using type = Network;
    static constexpr plan_fault found = first_of({plan_fault{}, part<Number>::found...});

    static constexpr Network assembled() { return Network{part<Number>::layer...}; }
};

/// What either of those has read, with the names of its classes.
template <class Planned, class Parts>
struct named_import {
    static constexpr auto status = Planned::status_of(Parts::found);
    static constexpr model_names names{{}, fingerprint_of(Planned::labels)};
    using type =
        decltype(named_as<names, shrink_to_fit<Planned::labels>()>(std::declval<typename Parts::type>()));
    static constexpr type model = type(Parts::assembled());
};

template <class Planned, bool Prunes>
auto import_of() {
    if constexpr (Planned::model.in_int8)
        return named_import<Planned,
                            imported_int8_model<std::conditional_t<Prunes, pruned<Planned>, Planned>>>{};
    else
        return named_import<Planned, imported_network<Planned>>{};
}

/// The model that a front end finds in some files, or one compile error. It gives a reference, because g++
/// keeps a copy of whatever a call returns.
template <template <class> class FrontEnd, bool Prunes, const auto&... Files>
    requires front_end<FrontEnd<char>>
constexpr decltype(auto) imported() {
    using source = planned<FrontEnd, Files...>;
    if constexpr (any_refused<decltype(Files)...>) {
        return refused{};
    } else if constexpr (!(embedded_file<Files> && ...)) {
        return refuse(error<not_an_embedded_file<decltype(Files)...>>);
    } else if constexpr (!source::status) {
        return refuse(error_for<source::status>);
    } else {
        using read = decltype(import_of<source, Prunes>());
        if constexpr (!read::status)
            return refuse(error_for<read::status>);
        else
            return (read::model);
    }
}

} // namespace foregone::importer
