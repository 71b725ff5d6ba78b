/// Lists that are longer than Clang's longest fold, and than either compiler's deepest recursion.

#include <foregone/data.hpp>
#include <foregone/model.hpp>

#include <catch.hpp>

#include <type_traits>

namespace fg = foregone;

// `item` of each number from 1000 to 1299.
// clang-format off
#define TEN(item, n) item(n##0), item(n##1), item(n##2), item(n##3), item(n##4), \
                     item(n##5), item(n##6), item(n##7), item(n##8), item(n##9)
#define HUNDRED(item, n) TEN(item, n##0), TEN(item, n##1), TEN(item, n##2), TEN(item, n##3), TEN(item, n##4), \
                         TEN(item, n##5), TEN(item, n##6), TEN(item, n##7), TEN(item, n##8), TEN(item, n##9)
#define LIST_300(item) HUNDRED(item, 10), HUNDRED(item, 11), HUNDRED(item, 12)
#define LIST_1200(item) LIST_300(item), LIST_300(item), LIST_300(item), LIST_300(item)
#define NUMBER(n) n
#define ROW(n) {n}
#define NAME(n) #n
#define SPELL(...) #__VA_ARGS__
#define LINE(...) SPELL(__VA_ARGS__) "\n"
// clang-format on

TEST_CASE("a vector or a matrix may be written out at any length") {
    constexpr fg::vector<float, 1200> stated{LIST_1200(NUMBER)};
    STATIC_REQUIRE(stated[1199] == 1299);
    constexpr fg::vector deduced{LIST_1200(NUMBER), 0.5F};
    STATIC_REQUIRE(std::is_same_v<decltype(deduced), const fg::vector<float, 1201>>);
    constexpr fg::matrix<int, 300, 1> tall{LIST_300(ROW)};
    STATIC_REQUIRE(tall(299, 0) == 1299);
}

TEST_CASE("so may weights, and a model's inputs") {
    constexpr fg::network<fg::input<300>, fg::dense<1>> model{fg::inputs_by_units({LIST_300(ROW)}, {0})};
    constexpr fg::network<fg::input<1>, fg::dense<300>> wide{
        fg::units_by_inputs({LIST_300(ROW)}, {LIST_300(NUMBER)})};
    STATIC_REQUIRE(wide({2})[299] == 3 * 1299);
    // Σ n² from 1000 to 1299
    CHECK(model({LIST_300(NUMBER)})[0] == Approx(1299. * 1300 * 2599 / 6 - 999. * 1000 * 1999 / 6));
}

TEST_CASE("so may classes") {
    constexpr fg::class_list names{LIST_300(NAME)};
    constexpr fg::class_list numbers{LIST_300(NUMBER)};
    STATIC_REQUIRE(names.find("1299") == 299);
    STATIC_REQUIRE(numbers.find("1299") == 299);
}

constexpr char table[] = "x," LINE(LIST_300(NUMBER)) "7," LINE(LIST_300(NUMBER));

TEST_CASE("so may columns") {
    constexpr auto listed = fg::read_csv<table, fg::inputs_from{LIST_300(NAME)}, "x">();
    STATIC_REQUIRE(listed.rows[0].inputs[299] == 1299);
    constexpr auto bare = fg::read_csv<table, LIST_300(NAME)>();
    STATIC_REQUIRE(bare.rows[0].targets[299] == 1299);
}

template <class... Values>
constexpr bool deduces_common_type =
    std::is_same_v<typename decltype(fg::vector{Values{}...})::value_type, std::common_type_t<Values...>>;

TEST_CASE("a vector deduces the common type of its values") {
    STATIC_REQUIRE(deduces_common_type<short>);
    STATIC_REQUIRE(deduces_common_type<char, char>);
    STATIC_REQUIRE(deduces_common_type<char, short>);
    STATIC_REQUIRE(deduces_common_type<int, unsigned, bool>);
    STATIC_REQUIRE(deduces_common_type<long long, unsigned long>);
    STATIC_REQUIRE(deduces_common_type<int, double, float>);
}
