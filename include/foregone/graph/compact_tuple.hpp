#pragma once

/// A Hana tuple that stores only the elements that have data. `hana::basic_tuple` would keep the others as
/// empty bases, and g++ copies a constant that has one with an instruction for every weight: minutes of
/// compilation for `model_in_ram = model`.

#include <boost/hana/at.hpp>
#include <boost/hana/basic_tuple.hpp>
#include <boost/hana/concept/iterable.hpp>
#include <boost/hana/fwd/transform.hpp>
#include <boost/hana/unpack.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace foregone::detail {

template <std::size_t Index, class... Types>
using type_at = typename std::remove_reference_t<decltype(boost::hana::at_c<Index>(
    std::declval<boost::hana::basic_tuple<std::type_identity<Types>...>&>()))>::type;

/// Objects without data cannot differ, so one serves every tuple.
template <class Empty>
inline Empty the_only{};

/// Which elements are stored. The rank of one is its place among those.
template <bool... Stored>
struct selection {
    static constexpr bool has[sizeof...(Stored)] = {Stored...};

    static constexpr std::size_t rank_of(std::size_t index) {
        std::size_t rank = 0;
        while (index > 0) rank += has[--index] ? 1 : 0;
        return rank;
    }

    static constexpr std::size_t index_of(std::size_t rank) {
        std::size_t index = 0;
        while (!has[index] || rank-- > 0) ++index;
        return index;
    }
};

template <class Selection, class... Elements, std::size_t... Rank>
constexpr auto selected(std::index_sequence<Rank...>, const Elements&... all) {
    [[maybe_unused]] const auto pointers = boost::hana::make_basic_tuple(&all...);
    return boost::hana::make_basic_tuple(*boost::hana::at_c<Selection::index_of(Rank)>(pointers)...);
}

struct compact_tuple_tag {};

template <class... Elements>
struct compact_tuple {
    using hana_tag = compact_tuple_tag;
    using indices = std::index_sequence_for<Elements...>;
    using with_data = selection<!std::is_empty_v<Elements>...>;
    using ranks = std::make_index_sequence<with_data::rank_of(sizeof...(Elements))>;

    decltype(selected<with_data>(ranks{}, std::declval<Elements>()...)) stored{};

    compact_tuple() = default;
    constexpr explicit compact_tuple(const Elements&... all) : stored(selected<with_data>(ranks{}, all...)) {}

    template <std::size_t Index, class Self>
    static constexpr auto& at(Self& self) {
        using element = type_at<Index, Elements...>;
        if constexpr (with_data::has[Index])
            return boost::hana::at_c<with_data::rank_of(Index)>(self.stored);
        else
            return static_cast<std::conditional_t<std::is_const_v<Self>, const element, element>&>(
                the_only<element>);
    }
};

/// The plain tuple compiles faster, so it is used where it can be.
template <class... Elements>
using tuple_without_empty_bases =
    std::conditional_t<(std::is_empty_v<Elements> || ...), compact_tuple<Elements...>,
                       boost::hana::basic_tuple<Elements...>>;

} // namespace foregone::detail

// Hana derives its other algorithms from these three.
namespace boost::hana {

template <>
struct Iterable<foregone::detail::compact_tuple_tag> : std::true_type {};

template <>
struct at_impl<foregone::detail::compact_tuple_tag> {
    template <class Index>
    static constexpr auto& apply(auto&& tuple, Index /*index*/) {
        return tuple.template at<Index::value>(tuple);
    }
};

template <>
struct unpack_impl<foregone::detail::compact_tuple_tag> {
    template <class Tuple>
    static constexpr decltype(auto) apply(Tuple&& tuple, auto&& function) {
        return [&]<std::size_t... Index>(std::index_sequence<Index...>) -> decltype(auto) {
            return function(at_c<Index>(tuple)...);
        }(typename std::remove_cvref_t<Tuple>::indices{});
    }
};

template <>
struct transform_impl<foregone::detail::compact_tuple_tag> {
    static constexpr auto apply(auto&& tuple, const auto& function) {
        return unpack(tuple, [&](auto&... each) { return make_basic_tuple(function(each)...); });
    }
};

} // namespace boost::hana
