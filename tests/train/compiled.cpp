#include <foregone/data.hpp>
#include <foregone/train.hpp>

#include "synthetic.hpp"

#include <catch.hpp>
#include <iris_csv.hpp>

#include <vector>

namespace {

using net = fg::network<fg::input<4>, fg::dense<8, fg::relu>, fg::dense<3, fg::softmax>>;

constexpr auto iris = fg::read_csv<iris_csv, "species">();
constexpr auto parts = fg::split<iris>();
constexpr auto model = fg::train<net, iris>();

FOREGONE_TRAIN(staged, net, iris, fg::epochs{3}, fg::seed{4});
FOREGONE_SCORE(staged_accuracy, accuracy, staged, iris);
FOREGONE_SCORE(staged_loss, loss, staged, iris, fg::huber{});

constexpr char two_species[] = "6.3,3.3,6,2.5,virginica\n5.8,2.6,4,1.2,versicolor\n";
constexpr auto second_file = fg::read_csv<two_species, fg::nth{-1}>();

constexpr char odd_labels[] = "x,label\n1,-7\n2,-7\n5,30\n6,30\n";
constexpr auto labelled = fg::read_csv<odd_labels, "label">();

using wide =
    fg::network<fg::input<2>, fg::dense<300, fg::tanh>, fg::dense<3, fg::relu>, fg::dense<260>, fg::dense<1>>;
using small = fg::network<fg::input<2>, fg::dense<2, fg::relu>, fg::dense<1>>;

} // namespace

TEST_CASE("with no options, Iris is learnt, and with the same bits as at run time") {
    STATIC_REQUIRE(fg::accuracy<model, iris>() > 0.95);
    STATIC_REQUIRE(std::is_base_of_v<fg::trained<net>, decltype(model)>);
    CHECK(fg::train<net>(iris).model == model);
    CHECK(model.class_name(model({5.1F, 3.5F, 1.4F, 0.2F})) == "setosa");
}

TEST_CASE("training and scoring in stages change nothing") {
    CHECK(fg::accuracy(staged, iris) == staged_accuracy);
    CHECK(fg::loss(staged, iris, fg::huber{}) == staged_loss);
    CHECK(fg::train<net>(iris, fg::seed{4}, fg::epochs{3}).model == staged);
}

TEST_CASE("the loss history is what a progress callback sees") {
    constexpr auto history = fg::loss_history<net, iris>();
    std::vector<float> seen;
    const fg::on_epoch listener{[&](fg::progress now) { seen.push_back(static_cast<float>(now.loss)); }};
    REQUIRE(fg::train<net>(iris, listener));
    CHECK(seen == std::vector<float>(history.begin(), history.end()));
    STATIC_REQUIRE(history[history.size() - 1] < history[0] / 5);
}

TEST_CASE("every option gives the same bits at compile time") {
    constexpr fg::early_stopping stop{parts.test, 1};
    constexpr auto seen = fg::train<net, parts.train, fg::sgd{0.1, 0.9}, fg::batch{50}, fg::epochs{6}, stop,
                                    fg::step_decay{0.5, 2}, fg::weight_decay{0.01}, fg::restarts{1}>();
    CHECK(fg::train<net>(parts.train, fg::restarts{1}, fg::weight_decay{0.01}, fg::step_decay{0.5, 2}, stop,
                         fg::epochs{6}, fg::batch{50}, fg::sgd{0.1, 0.9})
              .model == seen);
}

TEST_CASE("with restarts, the history is that of the start that was kept") {
    constexpr auto history = fg::loss_history<small, xor_table, fg::restarts{}, fg::epochs{200}>();
    STATIC_REQUIRE(history[history.size() - 1] < 1e-3F);
}

TEST_CASE("a file that lacks a class is matched by name") {
    STATIC_REQUIRE(fg::accuracy<model, second_file>() == 1);
    STATIC_REQUIRE(fg::confusion<model, second_file>()(2, 2) == 1);
    constexpr auto tuned = fg::train<model, second_file, fg::epochs{1}>();
    CHECK(tuned.class_name(tuned({6.3F, 3.3F, 6, 2.5F})) == "virginica");
}

TEST_CASE("a model takes only the columns that it was trained on") {
    static constexpr char first_csv[] = "x,y,sum\n0,0,0\n1,0,1\n0,1,10\n1,1,11\n";
    static constexpr char swapped_csv[] = "Y,X,sum\n0,1,1\n1,0,10\n";
    static constexpr char renamed_csv[] = "b,a,sum\n0,1,1\n1,0,10\n";
    static constexpr auto first = fg::read_csv<first_csv, "sum">();
    using line = fg::network<fg::input<2>, fg::dense<1>>;
    static constexpr auto fitted = fg::train<line, first, fg::ope_prop{}>();
    static constexpr auto tuned = fg::train<fitted, first, fg::epochs{1}>();
    STATIC_REQUIRE(std::is_same_v<decltype(tuned), decltype(fitted)>);
    STATIC_REQUIRE(sizeof fitted == sizeof(fg::trained<line>));

    fg::example<double, 2, 1> rows[2], dealt[2];
    const auto swapped = fg::read_csv(swapped_csv, rows, "sum").data;
    CHECK(fg::check_fit(fitted, swapped).problem == fg::training_problem::other_input_columns);
    CHECK(fg::train(fitted, swapped).problem == fg::training_problem::other_input_columns);
    CHECK_FALSE(fg::check_fit(fitted, fg::split(swapped, dealt, fg::every_nth{2}).test));

    CHECK(fg::rmse(fitted, fg::read_csv(swapped_csv, rows, "sum", fg::inputs_from{"x", "y"}).data) < 1e-4);
    CHECK(fg::rmse(fitted,
                   fg::read_csv(renamed_csv, rows, "sum", fg::inputs_from{fg::nth{2}, fg::nth{1}}).data) <
          1e-4);

    auto live = fitted;
    live = fg::train(live, first, fg::epochs{1}).model;
    CHECK(live == tuned);
}

TEST_CASE("whole numbers are classes or numbers, as the output suggests") {
    static constexpr auto either =
        fg::train<fg::network<fg::input<1>, fg::dense<1, fg::sigmoid>>, labelled, fg::epochs{60}>();
    STATIC_REQUIRE(fg::accuracy<either, labelled>() == 1);
    STATIC_REQUIRE(either.class_name(either({0})) == "-7");

    constexpr auto line = fg::train<fg::network<fg::input<1>, fg::dense<1>>, labelled, fg::epochs{3}>();
    STATIC_REQUIRE((line({3.5F})[0] > 11.49F && line({3.5F})[0] < 11.51F));
}

TEST_CASE("layers may be wider than a fold") {
    constexpr auto seen = fg::train<wide, xor_table, fg::adam{0.001}, fg::epochs{2}>();
    CHECK(fg::train<wide>(xor_table, fg::adam{0.001}, fg::epochs{2}).model == seen);
}

TEST_CASE("round brackets are a constant expression too") {
    constexpr auto round = fg::train<small>(xor_table, fg::epochs{20});
    STATIC_REQUIRE(round.model == fg::train<small, xor_table, fg::epochs{20}>());
}
