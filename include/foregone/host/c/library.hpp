#pragma once

/// The C++ source of a library with a C header. Each function is one call of io/c_calls.hpp.

#include <foregone/host/c/header.hpp>
#include <foregone/host/c/self_test.hpp>
#include <foregone/io/c_calls.hpp>

#include <cstddef>
#include <vector>

namespace foregone::host::c99 {

/// Room for a `T`. It has this machine's size, and the chip's compiler checks that that is enough.
template <class T>
string opaque() {
    return fill("uint64_t opaque[$1];", {(sizeof(T) + 7) / 8});
}

/// `definition` is the header in which the constant `variable` is the model.
template <class Calls, class Model = typename Calls::model_type>
generated c_library(const Model& model, const std::vector<string>& classes, const string& name,
                    const string& definition, const string& variable) {
    memory_layout memory{opaque<typename Calls::workspace>(), {}, {}};
    string functions;
    const auto define = [&](const function& declared, const char* body) {
        functions += declared.defined(name, body) + "\n\n";
    };
    define(calls::predict, "calls::predict(exported, x, y);");
    define(calls::predict_in, "calls::predict(exported, x, y, *inside<calls::workspace>(room));");
    define(calls::classify, "return calls::classify(exported, x);");
    if constexpr (Calls::has_codes) {
        define(calls::encode, "calls::encode(exported, x, codes);");
        define(calls::predict_codes, "calls::predict_codes(exported, x, y);");
        define(calls::decode, "calls::decode(exported, codes, y);");
    }
    if constexpr (Calls::has_stream) {
        memory.stream = opaque<typename Calls::live>();
        define(calls::stream_start, "bool valid = false;\nnew (inside<calls::live>(stream)) "
                                    "calls::live(calls::start(exported, hop, valid));\nreturn valid;");
        define(calls::stream_push, "return calls::push(*inside<calls::live>(stream), sample, y);");
    }
    if constexpr (Calls::has_step) {
        memory.state = opaque<typename Model::state>();
        define(calls::reset, "new (inside<model_type::state>(state)) model_type::state{};");
        define(calls::step, "calls::step(exported, *inside<model_type::state>(state), x, y);");
    }
    source_file file{name + ".cpp"};
    const string test = self_test<Calls>(file, model, name);
    return {header<Calls>(model, classes, name, memory),
            fill(R"(
        // The model $1 behind its C header, written by foregone.
        #include "$1.h"
        #include "$2"

        #include <foregone/io/c_calls.hpp>

        #include <new>

        namespace $1_library {

        // A copy of its own, without the names, so that no other model in the image can share its symbol.
        using model_type = foregone::weights_format::bare<decltype(::$3)>;
        using calls = foregone::c_calls<model_type, $1_input>;
        static constexpr model_type exported = ::$3;

        template <class T, class Memory>
        static T* inside(Memory* memory) {
            static_assert(sizeof(T) <= sizeof(Memory) && alignof(T) <= alignof(Memory));
            return reinterpret_cast<T*>(memory);
        }

        extern "C" {

        $4$5
        $6
        } // extern "C"

        } // namespace $1_library
        )",
                 {name, definition, variable, functions, file.with_definitions(test),
                  class_name_function(classes, name)})};
}

} // namespace foregone::host::c99
