/// Prints the digest that the constant evaluator computes.

#include "probe.hpp"

#include <cstdio>

int main() { std::printf("%lu", static_cast<unsigned long>(foregone::run_sliced<probe::thousands>.digest)); }
