#pragma once

/// Data as the body of a model sees it, through the front.
///
/// The ranges of int8 come from the data, and a category that it lacks would be lost. So one more row follows
/// for each category: an earlier row with that category in it.

#include <foregone/data/changed_rows.hpp>
#include <foregone/data/dataset.hpp>
#include <foregone/math/floating.hpp>
#include <foregone/model/front.hpp>

#include <cstddef>
#include <type_traits>

namespace foregone::detail {

template <has_front Model, data_source Data>
struct body_rows {
    using scalar = typename Data::scalar;
    static constexpr std::size_t inputs = body_inputs<Model>, targets = Data::targets;
    static constexpr auto& listed = categories_of<Model>;

    /// Makes each row when it is asked for, and so needs no storage.
    struct maker {
        const Data& data;

        constexpr example<scalar, inputs, targets> operator[](std::size_t r) const {
            using T = typename Model::scalar;
            const auto& row = data.rows[r % data.size()];
            vector<T, Model::inputs> x;
            for (std::size_t i = 0; i < Model::inputs; ++i)
                x.cells[i] = fits<T>(row.inputs.cells[i]) ? static_cast<T>(row.inputs.cells[i])
                                                          : math::not_a_number<T>;
            if constexpr (takes_categories<Model>)
                if (const std::size_t k = r - data.size(); r >= data.size())
                    x.cells[listed.inputs[k]] = static_cast<T>(k - listed.first_of(listed.inputs[k]));
            return {cast<scalar>(front_of<Model>{}(x)), row.targets, row.label};
        }
    };

    maker rows;
    const decltype(Data::classes)& classes = rows.data.classes;
    categorical_inputs<inputs> categorical = indicators();

    [[nodiscard]] constexpr std::size_t size() const {
        return rows.data.size() == 0 ? 0 : rows.data.size() + listed.size();
    }

private:
    template <class T>
    static constexpr bool fits(scalar value) {
        return math::is_finite(value) && (sizeof(scalar) <= sizeof(T) ||
                                          math::magnitude(value) <= static_cast<scalar>(math::largest<T>));
    }

    static constexpr categorical_inputs<inputs> indicators() {
        categorical_inputs<inputs> found;
        for (std::size_t i = 0; i < inputs; ++i)
            if (is_indicator<Model>(i)) found.add(i);
        return found;
    }
};

template <class Model, const auto& Data>
inline constexpr body_rows<Model, std::remove_cvref_t<decltype(Data)>> lazy_body_rows{{Data}};

/// The compiler keeps the rows, so that it makes each only once.
template <class Model, const auto& Data>
inline constexpr auto stored_body_rows = [] {
    constexpr auto& lazy = lazy_body_rows<Model, Data>;
    dataset<typename std::remove_cvref_t<decltype(Data)>::scalar, lazy.size(), lazy.inputs, lazy.targets,
            std::remove_cvref_t<decltype(lazy.classes)>>
        stored{{}, Data.classes, {}, {}, lazy.categorical};
    copy_changed_rows<lazy_body_rows<Model, Data>, no_change>(stored.rows);
    return stored;
}();

template <const auto& Model>
inline constexpr auto stored_body = without_front(Model);

} // namespace foregone::detail
