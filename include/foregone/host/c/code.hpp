#pragma once

/// Pieces of C: types, literals, subscripts and loops, and the patterns that they are filled into.

#include <algorithm>
#include <charconv>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace foregone::host::c99 {

using std::string;

template <class T>
string type_name() {
    if constexpr (std::floating_point<T>)
        return sizeof(T) == sizeof(float) ? "float" : "double";
    else
        return (std::is_signed_v<T> ? "int" : "uint") + std::to_string(8 * sizeof(T)) + "_t";
}

/// The shortest digits that read back as the same number.
template <class T>
string literal(T number) {
    char letters[32];
    string digits{letters, std::to_chars(letters, letters + sizeof letters, +number).ptr};
    if (std::floating_point<T> && digits.find_first_of(".e") == string::npos) digits += ".0";
    return std::same_as<T, float> ? digits + 'f' : digits;
}

/// Appends an item to a list, unless it is empty.
inline void append(string& list, std::string_view separator, const string& item) {
    if (!list.empty() && !item.empty()) list += separator;
    list += item;
}

/// offset + Σ stride·counter. It knows its range, so a check of bounds is written only where it can fail.
struct subscript {
    struct part {
        string counter;
        std::int64_t count, stride;
    };

    std::vector<part> parts;
    std::int64_t offset = 0;

    subscript(std::integral auto constant) : offset(static_cast<std::int64_t>(constant)) {}
    subscript(const string& counter, std::size_t count) {
        if (count > 1) parts.push_back({counter, static_cast<std::int64_t>(count), 1});
    }

    friend subscript operator+(subscript left, const subscript& right) {
        for (const part& each : right.parts) left.parts.push_back(each);
        left.offset += right.offset;
        return left;
    }

    friend subscript operator*(subscript left, std::integral auto factor) {
        if (factor == 0) return 0;
        for (part& each : left.parts) each.stride *= static_cast<std::int64_t>(factor);
        left.offset *= static_cast<std::int64_t>(factor);
        return left;
    }

    friend subscript operator-(const subscript& left, const subscript& right) { return left + right * -1; }

    [[nodiscard]] std::int64_t most() const {
        std::int64_t sum = offset;
        for (const part& each : parts) sum += std::max<std::int64_t>(each.stride, 0) * (each.count - 1);
        return sum;
    }

    [[nodiscard]] std::int64_t least() const { return -(*this * -1).most(); }

    [[nodiscard]] string text() const {
        string sum;
        const auto add = [&](std::int64_t factor, const string& counter) {
            const string size = literal(factor < 0 ? -factor : factor);
            sum += factor < 0 ? (sum.empty() ? "-" : " - ") : (sum.empty() ? "" : " + ");
            sum += counter.empty() ? size : size == "1" ? counter : size + " * " + counter;
        };
        for (const part& each : parts) add(each.stride, each.counter);
        if (offset != 0 || parts.empty()) add(offset, "");
        return sum;
    }

    /// The condition that it lies in [0, size), which is empty if it always does.
    [[nodiscard]] string within(std::size_t size) const {
        const string moving = (*this - offset).text();
        string condition = least() < 0 ? moving + " >= " + literal(-offset) : "";
        if (const auto end = static_cast<std::int64_t>(size); most() >= end)
            append(condition, " && ", moving + " < " + literal(end - offset));
        return condition;
    }
};

/// A loop's counter. With one turn there is no loop, and the counter is 0.
struct loop : subscript {
    std::size_t count;

    loop(const string& counter, std::size_t turns) : subscript(counter, turns), count(turns) {}
};

/// Whatever can stand in a pattern.
struct piece : string {
    piece(string text) : string(std::move(text)) {}
    piece(const char* text) : string(text) {}
    piece(const subscript& index) : string(index.text()) {}
    template <class Number>
        requires std::is_arithmetic_v<Number>
    piece(Number number) : string(literal(number)) {}
};

/// Puts the pieces in place of $1 to $9. Each keeps the indentation of its place, and a line that has only an
/// empty piece is left out. A pattern that begins with a line end is moved to the left margin.
inline string fill(std::string_view pattern, std::initializer_list<piece> pieces) {
    const std::size_t margin = pattern.starts_with('\n') ? pattern.find_first_not_of(' ', 1) - 1 : 0;
    string code;
    for (std::size_t start = pattern.starts_with('\n') ? 1 : 0, end = 0; end < pattern.size();
         start = end + 1) {
        end = std::min(pattern.find('\n', start), pattern.size());
        const std::string_view given =
            pattern.substr(start, end - start).substr(std::min(margin, end - start));
        const std::size_t depth = std::min(given.find_first_not_of(' '), given.size());
        string line;
        for (std::size_t at = 0; at < given.size(); ++at)
            if (given[at] != '$')
                line += given[at];
            else
                for (const char letter : pieces.begin()[given[++at] - '1'])
                    (line += letter).append(letter == '\n' ? depth : 0, ' ');
        if (given.empty() || line.size() > depth) code += line + '\n';
    }
    return code.substr(0, code.size() - 1);
}

/// The statements that are not empty, one under another.
inline string lines(std::initializer_list<string> statements) {
    string code;
    for (const string& each : statements) append(code, "\n", each);
    return code;
}

inline string block(const string& head, const string& body) { return fill("$1 {\n    $2\n}", {head, body}); }

/// A `for` or an `if`, with braces if its body has more than one line.
inline string control(const string& head, const string& body) {
    if (body.find('\n') != string::npos) return block(head, body);
    return head + (head.size() + body.size() < 72 && !body.starts_with("for") ? " " : "\n    ") + body;
}

/// Keeps the variables of some statements from those that follow.
inline string scoped(const string& code) {
    return code.starts_with("for") || code.find('\n') == string::npos ? code : fill("{\n    $1\n}", {code});
}

inline string only_if(const string& condition, const string& body) {
    return condition.empty() ? body : control("if (" + condition + ')', body);
}

/// The outermost loop comes first.
inline string nest(const std::vector<loop>& loops, string body) {
    for (std::size_t at = loops.size(); at-- > 0;)
        if (const loop& each = loops[at]; each.count > 1)
            body = control(fill("for (int $1 = 0; $1 < $2; ++$1)", {each, each.count}), body);
    return body;
}

inline string element(const string& array, const subscript& index) {
    return array + '[' + index.text() + ']';
}

inline string address(const string& array, const subscript& index) {
    return index.text() == "0" ? array : array + " + " + index.text();
}

} // namespace foregone::host::c99
