#pragma once

/// One WAV file. It is a list of *chunks*, each with a name of four letters, a length, and padding to an even
/// one. "fmt " says what a sample is, and "data" holds them, with the channels interleaved. Others are
/// skipped.

#include <foregone/math/floating.hpp>
#include <foregone/support/bytes.hpp>
#include <foregone/support/problems.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace foregone {

enum class wav_problem {
    none,
    not_wav,
    cut_short,
    no_format,
    bad_format,
    compressed,
    no_samples,
    other_channels,
    mixed_rates,
    files_do_not_pair,
    no_room
};

FOREGONE_PROBLEM(
    wav_problem::not_wav,
    "this is no WAV file: it must begin with RIFF and WAVE; convert it, also if it is RF64 or big-endian");
FOREGONE_PROBLEM(wav_problem::cut_short,
                 "the WAV file ends within a chunk, or its samples within a frame; copy or export it again");
FOREGONE_PROBLEM(wav_problem::no_format, "the WAV file has no \"fmt \" chunk among its first 1024 chunks");
FOREGONE_PROBLEM(wav_problem::bad_format,
                 "the WAV file's channels, rate and sample size do not fit together; samples are integers of "
                 "up to 32 bits, or floats of 32 or 64");
FOREGONE_PROBLEM(wav_problem::compressed, "the WAV file is compressed; convert it to PCM or float");
FOREGONE_PROBLEM(wav_problem::no_samples, "the WAV file has no samples");
FOREGONE_PROBLEM(
    wav_problem::other_channels,
    "this WAV file has another number of channels than the others, or than was asked for; convert it");
FOREGONE_PROBLEM(wav_problem::mixed_rates,
                 "this WAV file has another sample rate than the first; resample it");
FOREGONE_PROBLEM(wav_problem::files_do_not_pair,
                 "give fg::file_classes one name for each file; there may be 256 different ones");
FOREGONE_PROBLEM(wav_problem::no_room, "the storage needs a wav_clip for each file");

struct [[nodiscard]] wav_status {
    wav_problem problem = wav_problem::none;
    std::size_t byte = 0; ///< where the chunk at fault begins, from 0
    std::size_t file = 0; ///< of several, from 1

    constexpr explicit operator bool() const { return problem == wav_problem::none; }
    [[nodiscard]] constexpr const char* message() const { return message_of(problem); }
};

/// It refers to the file's bytes. After a problem it has no frames.
template <class Byte = char>
struct [[nodiscard]] wav_file : wav_status {
    std::size_t channels = 0, sample_rate = 0;
    std::size_t frames = 0; ///< A frame is one sample of each channel.
    std::size_t sample_bytes = 0;
    bool floating = false;
    const Byte* samples = nullptr;

    /// Sample `index` of all `frames * channels`. Whatever the format, full scale is 32768, so that a model
    /// learns from the numbers that a 16-bit microphone will give it.
    [[nodiscard]] constexpr double operator[](std::size_t index) const {
        using octet = unsigned char;
        const std::size_t at = index * sample_bytes;
        if (sample_bytes == 2)
            return static_cast<std::int16_t>(octet(samples[at]) | octet(samples[at + 1]) << 8);
        if (sample_bytes == 1) return (octet(samples[at]) - 128) * 256;
        if (floating)
            return sample_bytes == 4 ? scaled(little_endian<float>(samples, at))
                                     : scaled(little_endian<double>(samples, at));
        // With 24 bits, the byte before them is read too and masked.
        const auto bits = little_endian<std::int32_t>(samples - 1, at + sample_bytes - 3) &
                          (sample_bytes == 3 ? ~0xff : ~0);
        return static_cast<double>(bits) / 65536;
    }

private:
    /// What no `float` could hold afterwards is NaN, which training and scoring report.
    template <class Real>
    static constexpr double scaled(Real value) {
        return math::is_finite(value) && value < Real(0x1p100F) && value > Real(-0x1p100F)
                   ? static_cast<double>(value) * 32768
                   : math::not_a_number<double>;
    }
};

namespace wav {

template <class Byte>
struct reader {
    static constexpr std::size_t most_chunks = 1024, header_bytes = 8;

    /// A program that writes to a pipe cannot go back to fill in a length. It leaves one that is near the
    /// largest signed or unsigned number.
    static constexpr std::uint32_t least_unknown_length = 0x7fff'0000;

    const Byte* bytes;
    std::size_t size;

    [[nodiscard]] constexpr wav_file<Byte> read() const {
        using enum wav_problem;
        if (size < 12 || !spells(0, "RIFF") || !spells(8, "WAVE")) return {{not_wav}};
        wav_file<Byte> file;
        std::size_t data_at = 0, data_bytes = 0;
        bool streamed = false;
        for (std::size_t at = 12, chunk = 0;
             (file.channels == 0 || data_at == 0) && chunk < most_chunks && at + header_bytes <= size;
             ++chunk) {
            const std::size_t left = size - at - header_bytes;
            std::size_t length = word(at + 4);
            if (spells(at, "data")) {
                // Or it leaves zero, and then the length of the whole is wrong too.
                streamed = length == 0 ? word(4) != size - header_bytes
                                       : length > left && length >= least_unknown_length;
                data_at = at;
                data_bytes = length = streamed ? left : length;
            }
            if (length > left) return {{cut_short, at}};
            if (spells(at, "fmt "))
                if (const wav_problem found = read_format(at + header_bytes, length, file); found != none)
                    return {{found, at}};
            at += header_bytes + length + length % 2;
        }
        if (file.channels == 0) return {{no_format}};

        const std::size_t frame_bytes = file.channels * file.sample_bytes;
        if (data_bytes % frame_bytes != 0 && !streamed) return {{cut_short, data_at}};
        if (data_bytes < frame_bytes) return {{no_samples, data_at}};
        file.frames = data_bytes / frame_bytes;
        file.samples = bytes + data_at + header_bytes;
        return file;
    }

private:
    [[nodiscard]] constexpr std::size_t half_word(std::size_t at) const {
        return little_endian<std::uint16_t>(bytes, at);
    }
    [[nodiscard]] constexpr std::size_t word(std::size_t at) const {
        return little_endian<std::uint32_t>(bytes, at);
    }

    [[nodiscard]] constexpr bool spells(std::size_t at, std::string_view name) const {
        for (const char letter : name)
            if (static_cast<char>(bytes[at++]) != letter) return false;
        return true;
    }

    /// The fields are: tag, channels, rate, bytes a second, bytes in a frame, and bits in a sample.
    /// WAVE_FORMAT_EXTENSIBLE has its real tag at the start of a GUID. Unused bits are the lowest.
    constexpr wav_problem read_format(std::size_t at, std::size_t length, wav_file<Byte>& file) const {
        constexpr std::size_t pcm = 1, ieee_float = 3, extensible = 0xfffe;
        constexpr std::string_view rest_of_guid{"\0\0\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71", 14};
        if (length < 16 || (half_word(at) == extensible && length < 40)) return wav_problem::bad_format;
        const std::size_t tag =
            half_word(half_word(at) == extensible && spells(at + 26, rest_of_guid) ? at + 24 : at);
        if (tag != pcm && tag != ieee_float) return wav_problem::compressed;

        const std::size_t bits = half_word(at + 14);
        file.channels = half_word(at + 2);
        file.sample_rate = word(at + 4);
        file.sample_bytes = (bits + 7) / 8;
        file.floating = tag == ieee_float;
        const bool known_size = file.floating ? bits == 32 || bits == 64 : bits > 0 && bits <= 32;
        return known_size && file.channels > 0 && file.sample_rate > 0 &&
                       half_word(at + 12) == file.channels * file.sample_bytes
                   ? wav_problem::none
                   : wav_problem::bad_format;
    }
};

} // namespace wav

/// The samples in a file's bytes, or what is wrong with it.
template <byte_source File>
constexpr wav_file<byte_of<File>> read_wav(const File& file) {
    const auto [first, size] = view_of(file);
    return wav::reader<byte_of<File>>{first, size}.read();
}

} // namespace foregone
