#include <catch.hpp>
#include <foregone/foregone.hpp>
#include <sklearn_iris_onnx.hpp>
#include <sklearn_mixed_case_onnx.hpp>
#include <sklearn_two_classes_zipmap_onnx.hpp>

#include <string>

namespace fg = foregone;

namespace {

// scikit-learn sorts capitals first, so the file lists Walk, idle, run. It scores these rows 1.0.
constexpr auto model = fg::import_onnx<sklearn_mixed_case_onnx>();
constexpr char rows_csv[] = "x,state\n-2,idle\n0,run\n0.25,run\n2,Walk\n";
constexpr auto rows = fg::read_csv<rows_csv, "state">();

using net = fg::network_of<decltype(model)>;

std::string with_bytes_replaced(std::string file, const std::string& from, const std::string& to) {
    REQUIRE(file.find(from) != std::string::npos);
    for (std::size_t at = 0; (at = file.find(from)) != std::string::npos;) file.replace(at, from.size(), to);
    return file;
}

} // namespace

TEST_CASE("a classifier keeps the file's labels") {
    STATIC_REQUIRE((model.classes[0] == "Walk" && model.classes[2] == "run"));
    STATIC_REQUIRE(fg::accuracy<model, rows>() == 1);
    STATIC_REQUIRE(rows.class_name(model({-2})) == "idle");
    STATIC_REQUIRE(fg::import_onnx<sklearn_two_classes_zipmap_onnx>().classes[1] == "yes");
    CHECK(fg::accuracy(fg::quantize(model, rows), rows) == 1);
}

TEST_CASE("at run time they are learnt, or checked") {
    fg::named<net, fg::class_table> learner;
    REQUIRE(fg::import_onnx(learner, sklearn_mixed_case_onnx));
    CHECK(fg::accuracy(learner, rows) == 1);

    const std::string whole(sklearn_mixed_case_onnx, sizeof sklearn_mixed_case_onnx - 1);
    auto live = model;
    CHECK(fg::import_onnx(live, whole));
    CHECK(fg::import_onnx(live, with_bytes_replaced(whole, "idle", "stop")).problem ==
          fg::onnx_problem::other_classes);
}

TEST_CASE("numbers are labels too, unless they only count the outputs") {
    constexpr auto iris = fg::import_onnx<sklearn_iris_onnx>();
    STATIC_REQUIRE(!fg::has_names<decltype(iris)>);

    // The packed int32_data of the tensor "classes", which has no ZipMap beside it.
    const std::string whole(sklearn_iris_onnx, sizeof sklearn_iris_onnx - 1);
    fg::named<fg::network_of<decltype(iris)>, fg::class_table> learner;
    REQUIRE(fg::import_onnx(learner,
                            with_bytes_replaced(whole, std::string("\x2a\3\0\1\2", 5), "\x2a\3\2\5\x0c")));
    CHECK((learner.classes.size() == 3 && !learner.classes.named && learner.classes[2] == "12"));
}
