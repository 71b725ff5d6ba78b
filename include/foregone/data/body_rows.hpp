#pragma once

/// Data as the body of a model sees it, through the front (model/front.hpp). A front can cost many times what
/// the body does, so training, quantising and the compiler's scoring take each row through it once, and then
/// work on the body alone. compiled_body_rows.hpp keeps the rows in the compiler.
///
/// The ranges of int8 come from the data, and a category that it lacks would be lost. So one more row follows
/// for each category: an earlier row with that category in it.

#include <foregone/data/dataset.hpp>
#include <foregone/data/sample_rate.hpp>
#include <foregone/kernels/local.hpp>
#include <foregone/math/floating.hpp>
#include <foregone/model/cost.hpp>
#include <foregone/model/front.hpp>
#include <foregone/model/named.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone::detail {

/// Indicators cost next to nothing, and training has to know them. `frozen` counts layers that have numbers.
template <class Model>
concept has_costly_front = has_front<Model> && !takes_categories<Model> &&
                           layer_facts<typename front_of<Model>::graph>::numbered.size() == 0;

/// Stands for all models with this front, so that they share their rows.
template <class Front>
struct any_with {
    using front = Front;
};

/// The inputs of a front. It is not shown those that its numbers cannot hold.
template <class Front>
struct front_inputs {
    vector<typename Front::scalar, Front::inputs> x{};
    bool fit = true;
};

template <class Front, data_source Data>
struct body_rows {
    using scalar = typename Data::scalar;
    static constexpr std::size_t inputs = Front::outputs, targets = Data::targets;
    static constexpr auto& listed = categories_of<any_with<Front>>;
    static constexpr steps making_cost = forward_cost<Front> + 8 * steps{Front::inputs};

    using row_type = example<scalar, inputs, targets>;
    using T = typename Front::scalar;

    /// Makes each row when it is asked for, and so needs no storage.
    struct maker {
        const Data& data;

        constexpr row_type operator[](std::size_t r) const {
            const auto& row = data.rows[r % data.size()];
            const front_inputs<Front> given = inputs_of(row, r);
            return {given.fit ? cast<scalar>(Front{}(given.x)) : unusable(), row.targets, row.label};
        }

        [[nodiscard]] constexpr front_inputs<Front> inputs_of(const auto& row,
                                                              [[maybe_unused]] std::size_t r) const {
            constexpr auto most = static_cast<scalar>(
                math::largest<std::conditional_t<(sizeof(T) < sizeof(scalar)), T, scalar>>);
            constexpr scalar least = -most;
            const auto values = row.inputs;
            vector<T, Front::inputs> x;
            for (std::size_t i = 0; i < Front::inputs; ++i) {
                const scalar value = values.cells[i];
                // The range says all, unless -ffast-math is on. A call would double the evaluator's work.
                if (!((__builtin_is_constant_evaluated() || math::is_finite(value)) && value >= least &&
                      value <= most))
                    return {{}, false};
                x.cells[i] = static_cast<T>(value);
            }
            if constexpr (listed.size() > 0)
                if (const std::size_t k = r - data.size(); r >= data.size())
                    x.cells[listed.inputs[k]] = static_cast<T>(k - listed.first_of(listed.inputs[k]));
            return {x};
        }
    };

    maker rows;
    const decltype(Data::classes)& classes = rows.data.classes;
    column_names input_names = column_names_of(rows.data).inputs;
    column_names target_names = column_names_of(rows.data).outputs;
    categorical_inputs<inputs> categorical = indicators();
    bool at_other_rate = !has_rate_of<any_with<Front>>(rows.data);

    [[nodiscard]] constexpr std::size_t size() const {
        return rows.data.size() == 0 ? 0 : rows.data.size() + listed.size();
    }

    /// Whatever reads such a row reports it.
    static constexpr vector<scalar, inputs> unusable() {
        vector<scalar, inputs> row{};
        row.cells[0] = math::not_a_number<scalar>;
        return row;
    }

    /// A copy of all but the rows, which are `kept` elsewhere.
    struct kept_rows : data_view<scalar, inputs, targets, std::remove_cvref_t<decltype(Data::classes)>> {
        bool at_other_rate = false;
    };
    [[nodiscard]] constexpr kept_rows at(const row_type* kept) const {
        return {{kept, size(), classes, input_names, target_names, categorical}, at_other_rate};
    }

private:
    /// Categories that the front does not know of keep their fingerprint, and so are still refused.
    [[nodiscard]] constexpr categorical_inputs<inputs> indicators() const {
        categorical_inputs<inputs> found;
        if (listed.size() == 0) found.names = categorical_inputs_of(rows.data).names;
        for (std::size_t i = 0; i < inputs; ++i)
            if (is_indicator<any_with<Front>>(i)) found.add(i);
        return found;
    }
};

/// The rows for round brackets, as `data`. A host keeps them on its heap. A chip makes each anew.
template <class Front, data_source Data, bool Keeps = kernels::on_host>
struct body_cache {
    body_rows<Front, Data> data;

    constexpr explicit body_cache(const Data& all) : data{{all}} {}
};

template <class Front, data_source Data>
struct body_cache<Front, Data, true> {
    kernels::local_array<typename body_rows<Front, Data>::row_type, 1, true> room;
    typename body_rows<Front, Data>::kept_rows data;

    constexpr explicit body_cache(const Data& all) : body_cache(body_rows<Front, Data>{{all}}) {}

private:
    constexpr explicit body_cache(const body_rows<Front, Data>& lazy)
        : room(lazy.size()), data(lazy.at(room.cells)) {
        for (std::size_t r = 0; r < room.size; ++r) room.cells[r] = lazy.rows[r];
    }
};

/// The body of a float or an int8 model, with the names of that.
template <class Model>
constexpr auto named_body(const Model& model) {
    return with_names_of(model, without_front(model));
}

} // namespace foregone::detail
