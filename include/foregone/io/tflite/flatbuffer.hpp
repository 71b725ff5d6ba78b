#pragma once

/// Reading FlatBuffers. A table starts with the distance back to its vtable, which says where in the table
/// each field lies, or 0 for one that has its default. A field that is a table, a vector or a string holds
/// the distance forward to that. A vector starts with its count.

#include <foregone/io/import/status.hpp>
#include <foregone/io/tflite/problems.hpp>
#include <foregone/support/bytes.hpp>

#include <cstdint>

namespace foregone::tflite {

/// Where a table is, or 0 for one that is left out, all of whose fields have their defaults.
struct table_at {
    int byte;
};

struct vector_at {
    int first, count;
};

/// Reads within bounds, whatever the bytes. The first failure sticks, and after it everything looks left out,
/// so callers need not check at each turn.
template <class Byte>
struct flatbuffer {
    const Byte* bytes;
    int size;
    importer::fault<tflite_problem>
        found{}; ///< Until there is a problem, this is the place that is being read.

    [[nodiscard]] constexpr bool failed() const { return found.any(); }

    /// Fails unless the condition holds, and tells whether all is still well.
    constexpr bool require(bool condition, tflite_problem problem = tflite_problem::malformed) {
        if (!condition && !failed()) found.problem = problem;
        return !failed();
    }

    /// Whether so many bytes lie within the file.
    constexpr bool holds(std::int64_t at, std::int64_t count) {
        if (!failed() && (at < 0 || at > size || count > size - at))
            found.byte = at < 0 ? 0 : at > size ? size : static_cast<int>(at);
        return require(at >= 0 && at <= size && count <= size - at);
    }

    template <class Number>
    constexpr Number number(std::int64_t at) {
        return holds(at, sizeof(Number)) ? little_endian<Number>(bytes, at) : Number{};
    }

    constexpr table_at root() { return {follow(0)}; }

    template <class Number>
    constexpr Number field(table_at table, int id, Number otherwise = {}) {
        const int at = place_of(table, id);
        return at != 0 ? number<Number>(at) : otherwise;
    }

    constexpr table_at table(table_at parent, int id) {
        const int at = place_of(parent, id);
        return {at != 0 ? follow(at) : 0};
    }

    /// Of elements that take so many bytes each.
    constexpr vector_at vector(table_at parent, int id, int each = 4) {
        const int at = table(parent, id).byte;
        const std::int64_t count = at != 0 ? number<std::uint32_t>(at) : 0;
        return count > 0 && holds(at + 4, count * each) ? vector_at{at + 4, static_cast<int>(count)}
                                                        : vector_at{};
    }

    constexpr importer::span text(table_at parent, int id) {
        const vector_at letters = vector(parent, id, 1);
        return {letters.first, letters.first + letters.count};
    }

    template <class Number = std::int32_t>
    constexpr Number element(vector_at list, std::int64_t index) {
        return require(index >= 0 && index < list.count)
                   ? number<Number>(list.first + index * int{sizeof(Number)})
                   : Number{};
    }

    constexpr table_at table(vector_at list, std::int64_t index) {
        return {require(index >= 0 && index < list.count) ? follow(list.first + 4 * static_cast<int>(index))
                                                          : 0};
    }

private:
    constexpr int follow(int at) {
        const std::int64_t target = at + std::int64_t{number<std::uint32_t>(at)};
        return holds(target, 4) ? static_cast<int>(target) : 0;
    }

    /// A vtable has its own size and the table's, and then two bytes for each field.
    constexpr int place_of(table_at table, int id) {
        if (table.byte == 0) return 0;
        const std::int64_t vtable = table.byte - std::int64_t{number<std::int32_t>(table.byte)};
        const int slot = 4 + 2 * id;
        const int offset =
            slot + 2 <= number<std::uint16_t>(vtable) ? number<std::uint16_t>(vtable + slot) : 0;
        return offset != 0 ? table.byte + offset : 0;
    }
};

} // namespace foregone::tflite
