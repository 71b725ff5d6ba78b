#pragma once

/// What can be wrong with the arguments of `load` and of the imports.

#include <foregone/support/bytes.hpp>
#include <foregone/support/refusal.hpp>

#include <type_traits>

namespace foregone {

FOREGONE_MISTAKE(not_an_embedded_file, "angle brackets take embedded files, or constexpr arrays of bytes: "
                                       "foregone_embed(app m.tflite) gives m_tflite");
FOREGONE_MISTAKE(file_in_round_brackets,
                 "put the file in angle brackets, as in import_tflite<m_tflite>() or load<net, m_fgw>(); "
                 "round ones take a model to fill, and then the file");
FOREGONE_MISTAKE(constant_model, "this call fills the model, so declare it without const; "
                                 "constinit does for constexpr");

namespace detail {

constexpr bool reads_first_byte(const auto& file) {
    return view_of(file).size == 0 || takes_copy(*view_of(file).first);
}

} // namespace detail

/// Bytes that the compiler can read. Those of an array that `xxd -i` wrote are not among them.
template <const auto& File>
concept embedded_file =
    byte_source<decltype(File)> && requires { typename std::bool_constant<detail::reads_first_byte(File)>; };

} // namespace foregone
