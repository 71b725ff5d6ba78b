#pragma once

/// Importing by the compiler. The plan is a sliced job, and gives the type. The weights are then read in
/// chunks of rows, each a `constexpr` variable with an evaluation budget of its own. No chunk depends on
/// another, so the model is not copied from slice to slice: it is put together once, a whole row at a time.

#include <foregone/io/onnx/chain.hpp>
#include <foregone/io/onnx/labels.hpp>
#include <foregone/io/onnx/parameters.hpp>
#include <foregone/io/onnx/planning.hpp>
#include <foregone/io/onnx/report.hpp>
#include <foregone/io/onnx/status.hpp>
#include <foregone/io/onnx/types.hpp>
#include <foregone/model/named.hpp>
#include <foregone/model/network.hpp>
#include <foregone/support/bytes.hpp>
#include <foregone/support/refusal.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace foregone::onnx {

/// The files, and what planning makes of them.
template <const auto& File, const auto&... SideFile>
struct planned {
    using byte = std::remove_cvref_t<decltype(*view_of(File).first)>;
    static constexpr planning<byte> work{view_of(File), view_of(SideFile)...};
    static constexpr model_file<byte> file = run_sliced<work>.file;
    static constexpr plan model = run_sliced<work>.model;
    static constexpr onnx_status status = describe(file.found, file.bytes);
    static constexpr class_table labels = read_labels(file, model);

    template <bool InSideFile>
    static constexpr decltype(auto) bytes() {
        if constexpr (InSideFile)
            return indexable(SideFile...);
        else
            return indexable(File);
    }
};

template <class Planned, std::size_t Index, class Layer>
struct imported_layer {
    static constexpr reals weights = weights_of(Planned::model, Planned::model.layers[Index]);
    using bytes = decltype(Planned::template bytes<weights.in_side_file>());
    static constexpr layer_reader<Layer, std::conditional_t<weights.doubles, double, float>,
                                  typename Planned::byte, bytes>
        reader{Planned::file, Planned::model, Planned::model.layers[Index],
               Planned::template bytes<weights.in_side_file>()};

    static constexpr int rows_per_chunk = 1 + slice_budget / 2 / (reader.fold_cost() + reader.row_cost);
    using chunks = std::make_integer_sequence<int, (reader.rows + rows_per_chunk - 1) / rows_per_chunk>;

    struct chunk_of_rows {
        vector<typename Layer::scalar, Layer::outputs>
            rows[std::size_t{rows_per_chunk < reader.rows ? rows_per_chunk : reader.rows}];
        fault found;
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
    static constexpr fault first_problem(std::integer_sequence<int, Number...>) {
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

    static constexpr fault found = first_problem(chunks{});
    static constexpr Layer layer = join(chunks{});
};

template <class Planned, class Indices = std::make_index_sequence<std::size_t{Planned::model.depth}>>
struct imported_network;

template <class Planned, std::size_t... Index>
struct imported_network<Planned, std::index_sequence<Index...>> {
    using type = basic_network<std::conditional_t<Planned::model.doubles, double, float>,
                               input<std::size_t{Planned::model.inputs}>,
                               decltype(planned_description<Planned::model, Index>())...>;

    template <std::size_t I>
    using part = imported_layer<Planned, I, typename type::template layer_type<I>>;

    static constexpr onnx_status status = describe(first_of({part<Index>::found...}), Planned::file.bytes);
    static constexpr model_names names{{}, fingerprint_of(Planned::labels)};
    static constexpr auto model =
        named_as<names, shrink_to_fit<Planned::labels>()>(type{part<Index>::layer...});
};

} // namespace foregone::onnx

namespace foregone {

/// The model in an ONNX file, as a `basic_network` whose type comes from the file too, with a classifier's
/// labels. If the exporter put the weights in a side file, name that second.
template <const auto& File, const auto&... SideFile>
    requires(sizeof...(SideFile) <= 1)
[[nodiscard]] constexpr auto import_onnx() {
    if constexpr (any_refused<decltype(File), decltype(SideFile)...>) {
        return refused{};
    } else if constexpr (!(byte_source<decltype(File)> && ... && byte_source<decltype(SideFile)>)) {
        return refuse(error<not_an_embedded_file<decltype(File), decltype(SideFile)...>>);
    } else {
        using source = onnx::planned<File, SideFile...>;
        if constexpr (!source::status)
            return refuse(onnx::error_for<source::status>);
        else if constexpr (!onnx::imported_network<source>::status)
            return refuse(onnx::error_for<onnx::imported_network<source>::status>);
        else
            return onnx::imported_network<source>::model;
    }
}

} // namespace foregone
