#pragma once

/// WAV files, put together byte by byte.

#include <cstddef>
#include <cstdint>
#include <string>

inline std::string bytes_of(std::uint64_t number, std::size_t count) {
    std::string bytes;
    for (; count > 0; --count, number >>= 8) bytes += static_cast<char>(number & 0xff);
    return bytes;
}

inline std::string chunk(const char* name, const std::string& content) {
    return name + bytes_of(content.size(), 4) + content + std::string(content.size() % 2, '\0');
}

inline std::string format(std::size_t tag, std::size_t channels, std::size_t bits, std::size_t rate = 8000) {
    const std::size_t frame = channels * ((bits + 7) / 8);
    return bytes_of(tag, 2) + bytes_of(channels, 2) + bytes_of(rate, 4) + bytes_of(rate * frame, 4) +
           bytes_of(frame, 2) + bytes_of(bits, 2);
}

inline std::string riff(const std::string& chunks) { return chunk("RIFF", "WAVE" + chunks); }
