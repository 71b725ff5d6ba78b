#pragma once

/// Markup that no name from the data can break out of. A string becomes `html` only by being escaped, and
/// tags come only from the patterns that are given to `markup`.

#include <foregone/host/numbers.hpp>

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>

namespace foregone::host::detail {

class html;
inline html markup(const char* pattern, std::initializer_list<html> parts = {});

class html {
public:
    html() = default;
    html(const char* text) : html(std::string_view(text)) {}
    html(const std::string& text) : html(std::string_view(text)) {}
    [[gnu::noinline]] html(std::string_view text) {
        for (const char letter : text)
            if (std::string_view("&<>\"'").find(letter) != std::string_view::npos)
                code_ += "&#" + std::to_string(letter) + ';';
            else
                code_ += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
    }
    [[gnu::noinline]] html(std::size_t count) : code_(grouped(count)) {}

    /// A coordinate or a length.
    [[gnu::noinline]] html(double number) : code_(spelled(number, std::chars_format::general, 4)) {}

    [[gnu::noinline]] html& operator+=(const html& more) {
        code_ += more.code_;
        return *this;
    }

    [[nodiscard]] const std::string& code() const { return code_; }

    friend html markup(const char* pattern, std::initializer_list<html> parts);

private:
    std::string code_;
};

/// Each "{}" in the pattern stands for the next part.
inline html markup(const char* pattern, std::initializer_list<html> parts) {
    html whole;
    std::string_view rest = pattern;
    for (const html& part : parts) {
        const std::size_t place = rest.find("{}");
        whole.code_.append(rest.substr(0, place)).append(part.code_);
        rest.remove_prefix(place + 2);
    }
    whole.code_ += rest;
    return whole;
}

inline html section(const html& title, const html& note, const html& body) {
    return markup("<section>\n<h2>{}</h2>\n<p class=note>{}</p>\n{}</section>\n", {title, note, body});
}

/// A table that scrolls sideways where the page is too narrow for it.
inline html table(const char* kind, const html& rows) {
    return markup("<div class=scroll><table class='{}'>\n{}</table></div>\n", {kind, rows});
}

/// A cell with a bar under its figure.
inline html bar_cell(const html& figure, std::size_t value, std::size_t most) {
    const double width = most == 0 ? 0 : 100 * static_cast<double>(value) / static_cast<double>(most);
    return markup("<td>{}<span class=bar><i style='width:{}%'></i></span>", {figure, width});
}

} // namespace foregone::host::detail
