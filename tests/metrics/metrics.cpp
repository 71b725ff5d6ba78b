#include <foregone/data.hpp>
#include <foregone/train.hpp>

#include "../train/synthetic.hpp"

#include <catch.hpp>

#include <cmath>

namespace {

constexpr fg::basic_network<double, fg::input<1>, fg::dense<1>> identity{fg::inputs_by_units({{1}}, {0})};

/// The misses are −0.5, 0.5, 0 and 1; the targets' squared deviations add up to 29.1875.
constexpr fg::dataset<double, 4, 1, 1> numbers{{{{2.5}, {3}}, {{0}, {-0.5}}, {{2}, {2}}, {{8}, {7}}}};

/// Picks the class of the largest input.
constexpr fg::network<fg::input<3>, fg::rescale<fg::softmax>> picker{};
constexpr char pets_csv[] = "a,b,c,pet\n1,0,0,cat\n0,1,0,cat\n0,1,0,dog\n0,0,1,eel\n0,1,0,eel\n";
constexpr auto pets = fg::read_csv<pets_csv, "pet">();

} // namespace

TEST_CASE("regression metrics") {
    STATIC_REQUIRE(fg::loss<identity, numbers>() == 1.5 / 4);
    STATIC_REQUIRE(fg::loss<identity, numbers, fg::sum_of_squares{}>() == 1.5);
    STATIC_REQUIRE(fg::largest_error<identity, numbers>() == 1);
    CHECK(fg::rmse<identity, numbers>() == std::sqrt(1.5 / 4));
    CHECK(std::abs(fg::r_squared<identity, numbers>() - (1 - 1.5 / 29.1875)) < 1e-15);

    CHECK(fg::loss(identity, numbers, fg::huber{0.5}) == (0.125 + 0.125 + 0.375) / 4);
    CHECK(fg::rmse(identity, numbers) == fg::rmse<identity, numbers>());
    CHECK(fg::r_squared(identity, numbers) == fg::r_squared<identity, numbers>());
}

TEST_CASE("classification metrics") {
    constexpr fg::matrix<std::size_t, 3, 3> counted{{1, 1, 0}, {0, 1, 0}, {0, 1, 1}};
    STATIC_REQUIRE(fg::accuracy<picker, pets>() == 0.6);
    STATIC_REQUIRE(fg::confusion<picker, pets>() == counted);
    CHECK(fg::confusion(picker, pets) == counted);
    CHECK(std::abs(fg::loss(picker, pets) - (std::log(std::exp(1.0) + 2) - 0.6)) < 1e-6);
}

TEST_CASE("accuracy counts classes and whole numbers, and refuses quantities") {
    constexpr fg::network<fg::input<2>, fg::dense<2>> copy{fg::inputs_by_units({{1, 0}, {0, 1}}, {0, 0})};
    using rows = fg::dataset<double, 2, 2, 2>;
    CHECK(fg::accuracy(copy, rows{{{{9, 3}, {1, 0}}, {{9, 3}, {0.2, 0.8}}}}) == 0.5);
    CHECK(fg::accuracy(copy, rows{{{{9, 3}, {1, -1}}, {{3, 9}, {-1, 1}}}}) == 1);
    CHECK(fg::accuracy(copy, rows{{{{0.9, 1.1}, {1, 1}}, {{0.1, 0.2}, {0, 0}}}}) == 1);
    // The larger output is in the right place in both rows, and that means nothing.
    CHECK(fg::accuracy(copy, rows{{{{150, 36}, {191, 36}}, {{189.2, 37}, {189, 37}}}}) == 0.5);
    CHECK(std::isnan(fg::accuracy(copy, rows{{{{1, 0}, {1, 0}}, {{0, 0}, {0.1, 0.2}}}})));
}

TEST_CASE("at run time, data that does not fit scores NaN, and check_fit says why") {
    constexpr fg::network<fg::input<3>, fg::dense<4, fg::softmax>> four_classes{};
    CHECK(std::isnan(fg::accuracy(four_classes, pets)));
    CHECK(fg::check_fit(four_classes, pets).problem == fg::training_problem::outputs_do_not_fit);
    CHECK(fg::check_fit(picker, pets));
}

TEST_CASE("data with more classes than the model does not fit, even if each name matches") {
    using net = fg::network<fg::input<1>, fg::dense<2, fg::softmax>>;
    constexpr fg::class_list known{"a", "b"};
    constexpr fg::with_names<net, fg::model_names{{}, fingerprint_of(known)}, known> two{};
    const auto three = fg::make_dataset(fg::matrix{{0}, {1}, {0}}, {0, 1, 2}, fg::class_list{"a", "b", "A"});
    CHECK(fg::check_fit(two, three).problem == fg::training_problem::outputs_do_not_fit);
}

TEST_CASE("several on/off labels are each held to their target") {
    static constexpr fg::dataset<double, 4, 2, 2> table{
        {{{0, 1}, {0, 1}}, {{1, 0}, {1, 0}}, {{0, 0}, {0, 0}}, {{1, 1}, {1, 1}}}};
    // Both outputs come on as soon as either input does, which is wrong in the first two rows.
    static constexpr fg::network<fg::input<2>, fg::dense<2, fg::sigmoid>> either{
        fg::units_by_inputs({{9, 8}, {8, 9}}, {-4, -4})};
    STATIC_REQUIRE(fg::accuracy<either, table>() == 0.5);
    CHECK(fg::accuracy(either, table) == 0.5);
    CHECK(fg::confusion(either, table) == fg::matrix<std::size_t, 2, 2>{});
    CHECK(std::isnan(
        fg::accuracy(either, fg::dataset<double, 2, 2, 2>{{{{0, 1}, {0.2, 0.8}}, {{1, 1}, {1, 1}}}})));
}

TEST_CASE("an output that is NaN is never right") {
    const auto check = []<class Net>(Net broken, const auto& rows) {
        broken.template layer<0>().parameters(0, 0) = fg::math::not_a_number<float>;
        CHECK(fg::accuracy(broken, rows) == 0);
        CHECK(fg::confusion(broken, rows) == fg::matrix<std::size_t, 2, 2>{});
        CHECK(std::isnan(fg::rmse(broken, rows)));
        CHECK(std::isnan(fg::largest_error(broken, rows)));
        CHECK(std::isnan(fg::r_squared(broken, rows)));
        CHECK(std::isnan(fg::loss(broken, rows)));
    };
    const auto first_class = fg::make_dataset(fg::matrix{{0}, {1}}, {0, 0}, fg::class_list{"a", "b"});
    check(fg::network<fg::input<1>, fg::dense<2, fg::softmax>>{}, first_class);
    check(fg::network<fg::input<1>, fg::dense<2, fg::log_softmax>>{}, first_class);
    check(fg::network<fg::input<1>, fg::dense<1, fg::sigmoid>>{}, first_class);
    check(fg::network<fg::input<1>, fg::dense<2, fg::relu>>{}, first_class);
}
