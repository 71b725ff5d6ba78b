#pragma once

/// Words that tell what a line is for, where its shape cannot.

#include <foregone/data/csv/cells/scanner.hpp>

#include <cstddef>

namespace foregone::csv {

/// Whether a cell is one of some words, each of which is followed by a space.
template <class Text, std::size_t Size>
constexpr bool is_one_of(const scanner<Text>& file, const cell& found, const char (&words)[Size],
                         bool exactly) {
    const std::size_t length = found.last - found.first;
    for (std::size_t first = 0, last = 0; first + length + 1 < Size; first = ++last) {
        while (words[last] != ' ') ++last;
        if (last - first == length && file.spells(found, {words + first, length}, exactly)) return true;
    }
    return false;
}

/// What loggers, spreadsheets and data frames write in place of a number. Na is sodium.
template <class Text>
constexpr bool is_missing_value(const scanner<Text>& file, const cell& found) {
    return found.last - found.first <= sizeof "-infinity" &&
           (is_one_of(file, found, "nan -nan inf -inf infinity -infinity n/a null none ovf ? - -- --- ",
                      false) ||
            is_one_of(file, found, "NA ERR #N/A #DIV/0! #VALUE! #NUM! #REF! ", true));
}

/// Whether a cell is a unit of measurement, bare or in brackets. Of a compound such as "m/s^2", the first
/// part decides. Only known units count, since any other word may be a logger's complaint.
template <class Text>
constexpr bool is_unit(const scanner<Text>& file, cell found) {
    if (found.first < found.last && (file.text[found.first] == '[' || file.text[found.first] == '(')) {
        ++found.first;
        found.last -= found.first < found.last;
    }
    if (found.first == found.last || is_missing_value(file, found)) return false;
    const auto opening = [&](std::size_t length) {
        return cell{found.first, length < found.last - found.first ? found.first + length : found.last};
    };
    if (file.text[found.first] == '%' || is_one_of(file, opening(2), "° º 1/ ", true) ||
        is_one_of(file, opening(3), "℃ ℉ ‰ deg ", false))
        return true;

    const auto is_symbol = [&](const cell& part) {
        return is_one_of(file, part,
                         "s m g A K V W J N C F T G L l Hz Pa Wh Ah VA Nm bar mol lx ohm Ohm Ω rad ", true);
    };
    const auto after = [&](std::size_t length) { return cell{opening(length).last, found.last}; };
    for (std::size_t at = found.first; at < found.last; ++at)
        if (is_one_of(file, {at, at + 1}, "/ ^ * . 2 3 ", true) || at == found.first + sizeof "milliseconds")
            found.last = at;
    return is_symbol(found) ||
           (is_one_of(file, opening(1), "p n u m c d h k M G ", true) && is_symbol(after(1))) ||
           (is_one_of(file, opening(2), "µ μ ", true) && is_symbol(after(2))) ||
           is_one_of(
               file, found,
               "h hr min sec msec usec seconds milliseconds minutes hours days years volt volts amp amps "
               "watts "
               "ohms meters metres grams celsius kelvin fahrenheit percent pct rh ppm ppb rpm bpm dps db dba "
               "dbm lux psi atm mmhg inhg mph kph ft lb lbs gauss lsb adc raw count counts ticks px ",
               false);
}

/// Whether a cell is text in its own right, and no failed attempt at a number, such as "5 kg", "$5", "<0.1",
/// a date or "n/a". A sign or a currency takes up to three bytes.
template <class Text>
constexpr bool is_word(const scanner<Text>& file, const cell& found) {
    for (std::size_t at = found.first; at < found.last && at <= found.first + 3; ++at) {
        const char letter = detail::lower_case(file.text[at]);
        if (letter >= 'a' && letter <= 'z') break;
        if (letter >= '0' && letter <= '9') return false;
    }
    return !is_missing_value(file, found);
}

/// What a column of row numbers is called, if it has a name.
template <class Text>
constexpr bool names_a_counter(const scanner<Text>& file, const cell& found) {
    return is_one_of(file, found,
                     "# i n t id no nr idx index row seq count sample step epoch time s sec ms day ", false);
}

/// What a column of classes is called.
template <class Text>
constexpr bool names_the_classes(const scanner<Text>& file, const cell& found) {
    return is_one_of(file, found, "label labels class target category ", false);
}

} // namespace foregone::csv
