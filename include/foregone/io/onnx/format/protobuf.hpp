#pragma once

/// Protocol Buffers' wire format: a message is a run of fields, each a tag and then a number or a stretch of
/// bytes. Nothing here knows what ONNX keeps in them.

#include <foregone/io/import/plan.hpp>
#include <foregone/io/import/status.hpp>
#include <foregone/io/onnx/problems.hpp>
#include <foregone/support/slicing.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone::onnx {

using importer::span;
using importer::width_limit;

/// How a field is stored: the low three bits of its tag.
enum wire_type { varint = 0, fixed64 = 1, delimited = 2, fixed32 = 5 };

/// A field's number and wire type together, so that a field of the wrong type matches no `case`.
constexpr int tag(int number, wire_type type = delimited) { return number * 8 + type; }

struct field {
    int tag;
    int start;
    span body;
    std::int64_t integer; ///< The value of a varint.
};

/// Reads within bounds, whatever the bytes. The first failure sticks, and after it every message looks empty,
/// so callers need not check at each turn.
template <class Byte>
struct protobuf {
    const Byte* bytes;
    int size;
    importer::fault<onnx_problem>
        found{};    ///< Until there is a problem, this is the place that is being read.
    steps effort{}; ///< Spent since the caller last cleared it.

    /// More than any real message takes, and less than any compiler allows.
    static constexpr steps effort_limit = slice_budget;

    [[nodiscard]] constexpr bool failed() const { return found.problem != onnx_problem::none; }

    /// Fails unless the condition holds, and tells whether all is still well.
    constexpr bool require(bool condition, onnx_problem problem, span name = {}) {
        if (!condition && found.problem == onnx_problem::none) {
            found.problem = problem;
            if (name.begin != name.end) found.name = name;
        }
        return found.problem == onnx_problem::none;
    }

    constexpr bool spend(steps more) {
        return require((effort += more) < effort_limit, onnx_problem::too_large);
    }

    /// Takes a number off the front: seven bits to a byte, lowest first, while the top bit is set.
    constexpr std::int64_t take_varint(span& rest) {
        std::uint64_t value = 0;
        for (int shift = 0; shift < 64 && rest.begin < rest.end; shift += 7) {
            const auto byte = static_cast<unsigned char>(bytes[rest.begin++]);
            value |= std::uint64_t{byte & 0x7FU} << shift;
            if (byte < 0x80) return static_cast<std::int64_t>(value);
            effort += 6;
        }
        fail_at(rest.begin, rest.begin == size);
        return 0;
    }

    /// Takes the next field off the front of a message, unless it is at its end.
    constexpr bool take(span& rest, field& next) {
        if (rest.begin == rest.end || !spend(50)) return false;
        next = {0, rest.begin, {}, 0};
        const std::int64_t key = take_varint(rest);
        const std::int64_t type = key & 7;
        std::int64_t length = type == fixed32 ? 4 : type == fixed64 ? 8 : -1;
        if (type == delimited) length = take_varint(rest);
        if (type == varint) next.integer = take_varint(rest), length = 0;
        if (key < 8 || key > INT32_MAX || length < 0) return fail_at(next.start, false);
        if (length > rest.end - rest.begin) return fail_at(next.start, rest.end == size);

        next.tag = static_cast<int>(key);
        next.body = {rest.begin, rest.begin += static_cast<int>(length)};
        if (type == fixed32 || type == fixed64) take_repeats(rest, next);
        return found.problem == onnx_problem::none;
    }

    /// The last field with a tag, which is the one that counts. If there is none, it is empty and zero.
    constexpr field find(span message, int wanted) {
        field last{};
        for (field each{}; take(message, each);)
            if (each.tag == wanted) last = each;
        return last;
    }

    [[nodiscard]] constexpr bool starts_with(span text, const char* prefix) const {
        for (; *prefix != 0; ++prefix, ++text.begin)
            if (text.begin >= text.end || static_cast<char>(bytes[text.begin]) != *prefix) return false;
        return true;
    }

    template <std::size_t Size>
    [[nodiscard]] constexpr bool ends_with(span text, const char (&literal)[Size]) const {
        const int first = text.end - int{Size - 1};
        return first >= text.begin && starts_with({first, text.end}, literal);
    }

    template <std::size_t Size>
    [[nodiscard]] constexpr bool equal(span text, const char (&literal)[Size]) const {
        return text.end - text.begin == Size - 1 && starts_with(text, literal);
    }

    constexpr bool equal(span left, span right) {
        if (left.end - left.begin != right.end - right.begin || !spend(2 * steps{left.end - left.begin}))
            return false;
        while (left.begin < left.end)
            if (bytes[left.begin++] != bytes[right.begin++]) return false;
        return true;
    }

private:
    constexpr bool fail_at(int byte, bool past_the_end) {
        if (!failed()) found.byte = past_the_end ? size : byte;
        return require(false, past_the_end ? onnx_problem::truncated : onnx_problem::malformed);
    }

    /// A list of floats that is not packed repeats its tag before each one. This takes the whole run as one
    /// field, in which the numbers lie a byte apart.
    constexpr void take_repeats(span& rest, field& first) {
        const int stride = first.body.end - first.body.begin + 1;
        const int start = rest.begin;
        while (rest.end - rest.begin >= stride && static_cast<int>(bytes[rest.begin]) == first.tag &&
               rest.begin - start < stride * 4 * width_limit)
            rest.begin += stride;
        effort += 2 * (rest.begin - start) / stride;
        first.body.end = rest.begin;
    }
};

} // namespace foregone::onnx
