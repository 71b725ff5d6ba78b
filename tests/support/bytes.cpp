#include <catch.hpp>
#include <foregone/support/bytes.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace fg = foregone;

TEST_CASE("only an array of char loses a closing zero") {
    static constexpr char embedded[] = "a\0";
    static constexpr char unclosed[] = {'a', 'b'};
    static constexpr unsigned char octets[] = {1, 0};
    STATIC_REQUIRE(fg::view_of(embedded).size == 2);
    STATIC_REQUIRE(fg::byte_count(embedded) == 3);
    STATIC_REQUIRE(fg::view_of(unclosed).size == 2);
    STATIC_REQUIRE(fg::view_of(octets).size == 2);
    CHECK(fg::view_of(std::string(5, '\0')).size == 5);
    CHECK(fg::byte_count(std::vector<std::byte>(7)) == 7);
    STATIC_REQUIRE(fg::byte_source<std::span<const std::byte>>);
    STATIC_REQUIRE(!fg::byte_source<std::array<int, 2>>);
    STATIC_REQUIRE(!fg::byte_source<int>);
}

TEST_CASE("numbers are read lowest byte first, at any offset") {
    static constexpr char file[] = "?\xFE\xFF\xFF\xFF\0\0\xF8\xBF";
    STATIC_REQUIRE(fg::little_endian<std::int8_t>(file, 1) == -2);
    STATIC_REQUIRE(fg::little_endian<std::uint16_t>(file, 0) == 0xFE3F);
    STATIC_REQUIRE(fg::little_endian<std::int16_t>(file, 1) == -2);
    STATIC_REQUIRE(fg::little_endian<std::int32_t>(file, 1) == -2);
    STATIC_REQUIRE(fg::little_endian<std::uint64_t>(file, 1) == 0xBFF8'0000'FFFF'FFFE);
    STATIC_REQUIRE(fg::little_endian<float>(file, 5) == -1.9375F);
    STATIC_REQUIRE(fg::little_endian<double>("\0\0\0\0\0\0\xF8\xBF", 0) == -1.5);
}

TEST_CASE("a row is read at any stride, up to the first number that is too large or NaN") {
    static constexpr char file[] = "\0\0\x80\x3F\0\0\x40\xC0\0\0\xC0\x7F"; // 1, -3, NaN
    float row[2]{};
    CHECK(fg::read_row_within(3.0F, file, 4, -4, row) == 2);
    CHECK((row[0] == -3 && row[1] == 1));
    CHECK(fg::read_row_within(2.0F, file, 0, 4, row) == 1);
    CHECK(fg::read_row_within(3e38F, file, 0, 8, row) == 1);
}

TEST_CASE("bytes may come from an object that changes as it is read") {
    struct counter {
        int reads = 0;
        std::byte operator[](std::size_t at) { return ++reads, static_cast<std::byte>(at); }
    } source;
    CHECK(fg::little_endian<std::uint32_t>(source, std::size_t{2}) == 0x05'04'03'02);
    CHECK(source.reads == 4);
}
