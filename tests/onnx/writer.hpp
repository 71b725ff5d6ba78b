#pragma once

/// Writes ONNX files, right or wrong. A message is a string, and its fields are joined with +.

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace writer {

using std::string;

inline string varint(std::uint64_t number) {
    string bytes;
    for (; number > 127; number >>= 7) bytes += static_cast<char>(number | 128);
    return bytes + static_cast<char>(number);
}

inline string field(unsigned number, std::int64_t integer) {
    return varint(number << 3) + varint(static_cast<std::uint64_t>(integer));
}

inline string field(unsigned number, const string& body) {
    return varint(number << 3 | 2) + varint(body.size()) + body;
}

/// The bytes of some numbers, on a little-endian host.
template <class T>
string raw(const std::vector<T>& numbers) {
    return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(T)};
}

/// An initialiser whose numbers are in the fields `data`.
inline string tensor(const string& name, const std::vector<int>& shape, int type, const string& data) {
    string message;
    for (const int size : shape) message += field(1, size);
    return field(5, message + field(2, type) + field(8, name) + data);
}

inline string floats(const string& name, const std::vector<int>& shape, const std::vector<float>& numbers) {
    return tensor(name, shape, 1, field(9, raw(numbers)));
}

inline string doubles(const string& name, const std::vector<int>& shape, const std::vector<double>& numbers) {
    return tensor(name, shape, 11, field(9, raw(numbers)));
}

inline string integers(const string& name, const std::vector<std::int64_t>& numbers) {
    return tensor(name, {static_cast<int>(numbers.size())}, 7, field(9, raw(numbers)));
}

inline string side_entry(const string& key, const string& text) {
    return field(13, field(1, key) + field(2, text));
}

inline string in_side_file(const string& location, const string& offset) {
    return side_entry("location", location) + side_entry("offset", offset) + field(14, 1);
}

inline string attribute(const string& name, int value) {
    return field(5, field(1, name) + field(3, value) + field(20, 2));
}

inline string attribute(const string& name, float value) {
    return field(5, field(1, name) + varint(2 << 3 | 5) + raw<float>({value}) + field(20, 1));
}

inline string node(const string& op, const std::vector<string>& inputs, const string& output,
                   const string& more = "") {
    string message;
    for (const string& name : inputs) message += field(1, name);
    return field(1, message + field(2, output) + field(4, op) + more);
}

inline string input(const string& name, const std::vector<int>& shape, int type = 1) {
    string dimensions;
    for (const int size : shape) dimensions += field(1, field(1, size));
    return field(11, field(1, name) + field(2, field(1, field(1, type) + field(2, dimensions))));
}

inline string output(const string& name) { return field(12, field(1, name)); }

inline string model(const string& graph, int opset = 20) {
    return field(1, 10) + field(7, graph) + field(8, field(2, opset));
}

} // namespace writer
