#include "../../benchmarks/acasxu/cases.hpp"

#include <catch.hpp>

TEST_CASE("quick ACAS Xu cases get the competition's verdicts") {
    int decided = 0;
    int violated = 0;
    for (const acasxu::instance& each : acasxu::instances(FOREGONE_SHARED_DIR "/acasxu")) {
        if (each.network != "1_7" && each.network != "4_5") continue;
        CAPTURE(each.network, each.property);
        const auto result = acasxu::decide(each, foregone::budget{8}, 600);
        if (result.verdict == foregone::verdict::unknown) continue;
        CHECK(acasxu::is_right(each, result));
        ++decided;
        violated += result.refuted();
    }
    CHECK(decided >= 5);
    CHECK(violated == 3);
}
