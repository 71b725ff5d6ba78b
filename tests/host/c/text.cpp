#include "compilers.hpp"

#include <catch.hpp>
#include <foregone/conformance/samples.hpp>
#include <foregone/foregone.hpp>

#include <cstddef>
#include <string>

namespace fg = foregone;
using fg::host::read_file, fg::host::write_c;

namespace {

/// Its `c_code` is right only with a `Bend` of 1.
template <int Bend>
struct softsign {
    static constexpr char c_code[] = "z / (1 + magnitude(z))";

    static constexpr auto value(std::floating_point auto z) { return z / (Bend + fg::math::magnitude(z)); }
    static constexpr auto slope(std::floating_point auto z, auto /*a*/) { return z; }
};

/// Sums of three inputs, whose places no formula gives.
struct scattered_layer {
    using scalar = float;
    using activation = softsign<1>;
    using form = fg::forms::weighted_sums;

    static constexpr std::size_t inputs = 7, outputs = 4, terms = 3, filters = 2, multiply_accumulates = 12;

    static constexpr std::size_t source(std::size_t u, std::size_t k) { return (u * u + 3 * k) % inputs; }
    static constexpr float weight(std::size_t k, std::size_t f) {
        return static_cast<float>(1 + k + 3 * f) / 7;
    }
    static constexpr float bias(std::size_t f) { return static_cast<float>(f); }

    static constexpr void forward(const auto& x, auto& z, std::size_t rows) {
        for (std::size_t r = 0; r < rows; ++r)
            for (std::size_t u = 0; u < outputs; ++u) {
                z[r][u] = bias(u % filters);
                for (std::size_t k = 0; k < terms; ++k)
                    z[r][u] += FOREGONE_UNFUSED(x[r][source(u, k)] * weight(k, u % filters));
            }
    }
};

struct scattered {
    template <class, std::size_t>
    using layer = scattered_layer;
};

using net = fg::network<fg::input<3>, fg::dense<5, fg::softmax>>;

} // namespace

TEST_CASE("a layer and an activation of the user's are written from their form and their c_code") {
    const scratch_folder here{"c_own"};
    CHECK_IN_C(strictly()(fg::network<fg::input<7>, scattered>{}));

    const auto wrong = fg::detail::sample_model<fg::network<fg::input<3>, fg::dense<5, softsign<2>>>>();
    const fg::conformance_status status = fg::host::c_check{}(wrong);
    CHECK(status.problem == fg::conformance_problem::other_bits_in_c);
    CHECK(status.measured == 8 * 5); // The self-test comes first, and finds every output of its rows wrong.
}

TEST_CASE("the names of classes stay text") {
    const scratch_folder here{"c_names"};
    constexpr fg::class_list classes{"a b", "A-b", "*/ \"\\\n?\?/", "count", "$1 é"};
    const fg::with_names<net, fg::model_names{{}, fg::fingerprint_of(classes)}, classes> model{
        fg::detail::sample_model<net>()};
    REQUIRE(write_c(model, "odd"));
    fg::host::write_file(R"(#include "odd.h"
#include <stdio.h>
int main(void) {
    const int numbers[] = {ODD_CLASS_A_B, ODD_CLASS_A_B_1, ODD_CLASS_2, ODD_CLASS_COUNT_3, ODD_CLASS_1, ODD_CLASS_COUNT};
    for (int k = 0; k < 6; ++k) printf("%s|", odd_class_name(numbers[k]));
    return odd_self_test();
})",
                         "main.c");
    for (const std::string compiler : {"gcc -std=c99", "g++ -x c++"}) {
        // NOLINTNEXTLINE(bugprone-command-processor)
        REQUIRE(
            std::system((compiler + " -pedantic -Wall -Wextra -Werror odd.c main.c -o odd && ./odd >names")
                            .c_str()) == 0);
        CHECK(read_file("names") == "a b|A-b|*/ \"\\\n?\?/|count|$1 é||");
    }
}

TEST_CASE("the same model gives the same files, and a bad one gives none") {
    const scratch_folder here{"c_same"};
    net model = fg::detail::sample_model<net>();
    write_c(model, "same");
    const std::string first = read_file("same.h") + read_file("same.c");
    write_c(net{model}, "same");
    CHECK(read_file("same.h") + read_file("same.c") == first);

    CHECK(error_of([&] { return write_c(model, "2 b"); }) ==
          "2 b: error: the model's name must be a C identifier, such as iris");
    model.layer<0>().parameters(1, 1) = fg::math::infinity<float>;
    CHECK(error_of([&] { return write_c(model, "bad"); }) ==
          "bad.c: error: a number of layer_1_weights is not finite");
    CHECK_FALSE(std::filesystem::exists("bad.h"));
}

TEST_CASE("an AVR's compiler refuses weights that lie where it cannot read them") {
    const scratch_folder here{"c_far"};
    using wide = fg::dense<80>;
    write_c(fg::network<fg::input<80>, wide, wide, wide>::random(),
            "far"); // 77 KB, in arrays that an AVR takes
    // NOLINTNEXTLINE(bugprone-command-processor)
    CHECK(std::system("avr-gcc -std=c99 -mmcu=atmega2560 -fsyntax-only far.c 2>&1 | grep -q 'over 64 KB'") ==
          0);
}
