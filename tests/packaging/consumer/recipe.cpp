// The smallest recipe that needs foregone's headers and Hana on the build machine.

#include "model.hpp"

#include <foregone/io/save.hpp>

#include <cstdio>

int main() {
    const auto file = fg::save(net::random());
    return std::fwrite(file.data(), file.size(), 1, std::fopen("drawn.fgw", "wb")) == 1 ? 0 : 1;
}
