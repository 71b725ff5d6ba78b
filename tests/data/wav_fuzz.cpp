// Whatever the bytes, the reader stays within them, and gives either frames or a problem.
#include <foregone/data/wav/file.hpp>

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <span>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    const auto file = foregone::read_wav(std::span(bytes, size));
    if (static_cast<bool>(file) != (file.frames > 0)) std::abort();
    for (std::size_t i = 0; i < file.frames * file.channels; ++i)
        if (const double sample = file[i]; !file.floating && (sample < -32768 || sample >= 32768))
            std::abort();
    return 0;
}
