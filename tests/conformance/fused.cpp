/// In a build that fuses wherever it may, the library's layers keep their bits, and one that lets a product
/// fuse is found.

#include "../layers/networks.hpp"
#include "faulty.hpp"

#include <board.hpp>

#include <tuple>

int main() {
    const bool library_conforms =
        std::apply([](auto... suites) { return (suites.same_bits() && ...); }, conforming::all{});
#if defined(__FMA__) || defined(__ARM_FEATURE_FMA)
    if (faulty::suite<faulty::fault::fuses>::same_bits()) return 2;
#endif
    return library_conforms && faulty::suite<faulty::fault::none>::same_bits() ? 0 : 1;
}
