#pragma once

#include "../scratch.hpp"

#include <foregone/host/c/check.hpp>

#include <string>

/// GCC's own dialect is the one in which it fuses products. Before that, the self-test runs where `int` has
/// 16 bits.
template <class Reading = void>
foregone::host::basic_c_check<Reading> strictly() {
    const std::string warnings =
        " -pedantic -Wall -Wextra -Wconversion -Wdouble-promotion -Wshadow -Wvla -Werror";
    return {ON_AVR + warnings + " && gcc -std=gnu99 -O2 -march=native" + warnings,
            SECOND_C_COMPILER " -std=c99 -fsanitize=address,undefined -fno-sanitize-recover=all" + warnings};
}

#define CHECK_IN_C(...) CHECK(std::string((__VA_ARGS__).message()) == "no problem")
