#pragma once

/// A classifier's labels, which scikit-learn's exporter lists in the order of the outputs.

#include <foregone/data/classes.hpp>
#include <foregone/io/onnx/format/protobuf.hpp>
#include <foregone/io/onnx/format/tensor.hpp>
#include <foregone/io/onnx/symbols.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone::onnx {

/// Collects labels while they fit a `class_table`. No data set has more, so none could be matched to them.
struct label_collector {
    static constexpr std::size_t longest_number = sizeof "-9223372036854775808";

    class_table classes{};
    bool overflowed = false;
    bool counts_from_zero = true;

    constexpr bool has_room(std::size_t letters) {
        overflowed = overflowed || classes.count == most_classes ||
                     classes.starts[classes.count] + letters > most_class_letters;
        return !overflowed;
    }

    constexpr void add_number(std::int64_t number) {
        counts_from_zero = counts_from_zero && number == static_cast<std::int64_t>(classes.count);
        if (has_room(longest_number)) classes.set(classes.count++, number);
    }

    constexpr void add_text(const auto* bytes, span text) {
        counts_from_zero = false;
        if (!has_room(static_cast<std::size_t>(text.end - text.begin) + 1)) return;
        std::size_t end = classes.starts[classes.count];
        for (; text.begin < text.end; ++text.begin)
            classes.letters[end++] = static_cast<char>(bytes[text.begin]);
        classes.starts[++classes.count] = static_cast<std::uint16_t>(end + 1);
        classes.named = true;
    }
};

/// The labels 0, 1, 2 and so on say no more than the outputs' positions, and are left out.
template <class Byte>
constexpr class_table read_labels(model_file<Byte> file, const label_list& list, int outputs) {
    label_collector labels;
    file.effort = 0;
    span rest = list.message;
    for (field each{}; !labels.overflowed && file.take(rest, each);) {
        if (each.tag == tag(list.text_field)) labels.add_text(file.bytes, each.body);
        if (each.tag == tag(list.number_field, varint)) labels.add_number(each.integer);
        while (each.tag == tag(list.number_field) && each.body.begin < each.body.end && !labels.overflowed)
            labels.add_number(file.take_varint(each.body));
        for (; list.raw_size > 0 && each.tag == tag(9) && each.body.end - each.body.begin >= list.raw_size &&
               !labels.overflowed;
             each.body.begin += list.raw_size)
            labels.add_number(integer_at(file.bytes, each.body.begin, list.raw_size));
    }
    const bool name_the_outputs =
        !file.failed() && !labels.overflowed && labels.classes.count == static_cast<std::size_t>(outputs);
    return name_the_outputs && !labels.counts_from_zero ? labels.classes : class_table{};
}

} // namespace foregone::onnx
