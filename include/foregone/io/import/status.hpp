#pragma once

/// What went wrong with an import, and where. Each format has a `Problem` enumeration and a table of its own.

#include <foregone/support/problems.hpp>

#include <cstddef>

namespace foregone {

/// How an import went. It is true if it worked.
template <class Problem>
struct [[nodiscard]] import_status {
    Problem problem{};
    std::size_t byte{}; ///< Where, in the file or its side file.
    std::size_t node{}; ///< Which node, counting from 1, or 0 if the problem lies in none.
    char op[256]{};     ///< That node's operator; or all those in the file that are not supported.
    char name[64]{};    ///< The attribute, tensor or side file at fault, or else the node's own name.

    constexpr explicit operator bool() const { return problem == Problem::none; }

    [[nodiscard]] constexpr const char* message() const { return message_of(problem); }
};

namespace importer {

/// A stretch of the main file. Everything that is read refers back to the file this way, and copies nothing.
struct span {
    int begin;
    int end;
};

/// The place that an `import_status` names, before its texts are copied out of the file.
struct location {
    int byte;
    int node;
    span op;
    span name;
};

template <class Problem>
struct fault : location {
    Problem problem;

    [[nodiscard]] constexpr bool any() const { return problem != Problem::none; }
};

/// What can be wrong with a plan, whatever format it came from.
enum class plan_problem {
    none,
    too_large,
    not_finite,
    different_network,
    other_classes,
    shape_mismatch,
    unsupported_operands,
    partly_quantised,
    unsupported_weights,
    other_weights
};

using plan_fault = fault<plan_problem>;

/// The same fault in a format's own enumeration, which has those names too.
template <class Problem>
constexpr fault<Problem> translated(const plan_fault& found) {
    constexpr Problem same[] = {Problem::none,
                                Problem::too_large,
                                Problem::not_finite,
                                Problem::different_network,
                                Problem::other_classes,
                                Problem::shape_mismatch,
                                Problem::unsupported_operands,
                                Problem::partly_quantised,
                                Problem::unsupported_weights,
                                Problem::other_weights};
    return {found, same[static_cast<int>(found.problem)]};
}

template <std::size_t Count>
constexpr plan_fault first_of(const plan_fault (&candidates)[Count]) {
    for (const plan_fault& each : candidates)
        if (each.any()) return each;
    return {};
}

/// Copies as much as fits, and nothing that could disturb a terminal.
template <std::size_t Size>
constexpr void copy_name(const auto* bytes, span name, char (&to)[Size]) {
    for (int i = 0; i < name.end - name.begin && i + 1 < int{Size}; to[++i] = 0) {
        const auto letter = static_cast<unsigned char>(bytes[name.begin + i]);
        to[i] = letter < ' ' || letter > '~' ? '?' : static_cast<char>(letter);
    }
}

/// The names of the operators that a file has and its front end lacks, each once, as many as fit.
class operator_list {
public:
    [[nodiscard]] constexpr bool is_empty() const { return length == 0; }

    constexpr void add(const auto* bytes, span name) {
        char word[48]{};
        copy_name(bytes, name, word);
        int size = 0;
        while (word[size] != 0) ++size;
        for (int at = 0, same = 0; at <= length; ++at) {
            if (same == size && (at == length || text[at] == ',')) return;
            same = text[at] == ' ' && at > 0 && text[at - 1] == ','     ? 0
                   : same >= 0 && same < size && text[at] == word[same] ? same + 1
                                                                        : -1;
        }
        if (length + size + 2 >= int{sizeof text}) return;
        if (length > 0) text[length++] = ',', text[length++] = ' ';
        for (int i = 0; i < size; ++i) text[length++] = word[i];
    }

    constexpr void copy_to(char (&op)[256]) const { copy_name(text, {0, length}, op); }

private:
    char text[256]{};
    int length = 0;
};

} // namespace importer
} // namespace foregone
