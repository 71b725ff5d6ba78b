#pragma once

/// A Hana tuple that stores only the elements that have data. `hana::basic_tuple` would keep the others as
/// empty bases, and g++ copies a constant that has one with an instruction for every weight: minutes of
/// compilation for `model_in_ram = model`.
///
/// Any one of Hana's algorithms would add a sixth to the cost of including a model. So this only declares
/// them, and a header that calls one includes it.

#include <foregone/graph/layer_set.hpp>

#include <boost/hana/basic_tuple.hpp>
#include <boost/hana/fwd/at.hpp>
#include <boost/hana/fwd/concept/iterable.hpp>
#include <boost/hana/fwd/transform.hpp>
#include <boost/hana/fwd/unpack.hpp>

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

template <layer_set Stored, class... Elements, std::size_t... Rank>
constexpr auto selected(std::index_sequence<Rank...>, const Elements&... all) {
    [[maybe_unused]] const auto pointers = boost::hana::make_basic_tuple(&all...);
    return boost::hana::make_basic_tuple(*boost::hana::at_c<Stored.member(Rank)>(pointers)...);
}

struct compact_tuple_tag {};

template <class... Elements>
struct compact_tuple {
    using hana_tag = compact_tuple_tag;
    using indices = std::index_sequence_for<Elements...>;
    static constexpr layer_set<sizeof...(Elements)> with_data{{!std::is_empty_v<Elements>...}};
    using ranks = std::make_index_sequence<with_data.size()>;

    decltype(selected<with_data>(ranks{}, std::declval<Elements>()...)) stored{};

    compact_tuple() = default;
    constexpr explicit compact_tuple(const Elements&... all) : stored(selected<with_data>(ranks{}, all...)) {}

    template <std::size_t Index, class Self>
    static constexpr auto& at(Self& self) {
        using element = type_at<Index, Elements...>;
        if constexpr (with_data.has[Index])
            return boost::hana::at_c<with_data.size(Index)>(self.stored);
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

namespace boost::hana {

// As for `basic_tuple`, these two need no <boost/hana/at.hpp>.

template <std::size_t Index, class... Elements>
constexpr auto& at_c(foregone::detail::compact_tuple<Elements...>& tuple) {
    return tuple.template at<Index>(tuple);
}

template <std::size_t Index, class... Elements>
constexpr auto& at_c(const foregone::detail::compact_tuple<Elements...>& tuple) {
    return tuple.template at<Index>(tuple);
}

// Hana derives its other algorithms from these.

template <>
struct Iterable<foregone::detail::compact_tuple_tag> : std::true_type {};

template <>
struct at_impl<foregone::detail::compact_tuple_tag> {
    template <class Index>
    static constexpr auto& apply(auto&& tuple, Index /*index*/) {
        return at_c<Index::value>(tuple);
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
        return unpack_impl<foregone::detail::compact_tuple_tag>::apply(
            tuple, [&](auto&... each) { return make_basic_tuple(function(each)...); });
    }
};

} // namespace boost::hana
