#include <catch.hpp>
#include <foregone/support/problems.hpp>

#include <string>

namespace foregone {

enum class tea_problem { none, cold, weak };
enum class toast_problem { none, burnt };

FOREGONE_PROBLEM(tea_problem::cold, "the tea is cold");
FOREGONE_PROBLEM(tea_problem::weak, "the tea is weak");
FOREGONE_PROBLEM(toast_problem::burnt, "the toast is burnt");

} // namespace foregone

TEST_CASE("each problem has the text of its own row") {
    using namespace foregone;
    CHECK(std::string(message_of(tea_problem::none)) == "no problem");
    CHECK(std::string(message_of(tea_problem::cold)) == "the tea is cold");
    CHECK(std::string(message_of(tea_problem::weak)) == "the tea is weak");
    CHECK(std::string(message_of(toast_problem::burnt)) == "the toast is burnt");
}
