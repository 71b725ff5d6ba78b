#pragma once

/// The header, which is the same for C source and for a compiled library but for what is inside its structs.

#include <foregone/host/c/code.hpp>
#include <foregone/host/literals.hpp>
#include <foregone/io/c_calls.hpp>
#include <foregone/model/front.hpp>
#include <foregone/model/named.hpp>

#include <cstddef>
#include <set>
#include <string_view>
#include <vector>

namespace foregone::host::c99 {

/// The letters and digits in upper case, with one _ for each run of others between them.
inline string macro_name(std::string_view text) {
    string name;
    for (const char letter : text)
        if (detail::is_word_letter(letter) && letter != '_')
            name += letter >= 'a' ? static_cast<char>(letter - 'a' + 'A') : letter;
        else if (!name.empty() && name.back() != '_')
            name += '_';
    return name.substr(0, name.find_last_not_of('_') + 1);
}

/// A constant for each name. Where two would be spelled alike, the later one ends in its number.
inline string enumeration(const string& prefix, const std::vector<string>& names) {
    std::set<string> taken{prefix, prefix + "_COUNT"};
    string constants;
    for (std::size_t number = 0; number < names.size(); ++number) {
        string name = macro_name(prefix + '_' + names[number]);
        while (!taken.insert(name).second) name += '_' + literal(number);
        constants += fill("$1 = $2, /* $3 */\n", {name, number, detail::string_literal(names[number])});
    }
    return block("enum", constants + prefix + "_COUNT") + ';';
}

std::vector<string> class_names(const auto& model) {
    std::vector<string> names;
    if constexpr (const auto& classes = classes_of(model);
                  spelled_classes<std::remove_cvref_t<decltype(classes)>>)
        for (std::size_t label = 0; label < classes.size(); ++label) names.emplace_back(classes[label]);
    return names;
}

/// The public functions. Each of the two routes gives them its own bodies.
struct function {
    const char *comment, *head;

    [[nodiscard]] string declared(const string& name) const {
        return fill(string("/* ") + comment + " */\n" + head + ';', {name});
    }
    [[nodiscard]] string defined(const string& name, const string& body) const {
        return block(fill(head, {name}), body);
    }
};

namespace calls {

// clang-format off
inline constexpr function
    predict{"The outputs for one row of inputs. The two must not overlap.",
            "void $1_predict(const $1_input* x, $1_output* y)"},
    predict_in{"The same, with the hidden values in the caller's memory instead of on the stack.",
               "void $1_predict_in(const $1_input* x, $1_output* y, $1_workspace* room)"},
    classify{"The place of the largest output, or whether a single one is above 0.5. -1 if there is no answer.",
             "int $1_classify(const $1_input* x)"},
    class_name{"The name of a class, or \"\" for any other number.",
               "const char* $1_class_name(int number)"},
    encode{"The first of the three steps of a prediction: from inputs to codes.",
           "void $1_encode(const $1_input* x, int8_t* codes)"},
    predict_codes{"The second: the layers, in integers.",
                  "void $1_predict_codes(const int8_t* x, $1_code* y)"},
    decode{"The third: from codes to outputs.",
           "void $1_decode(const $1_code* codes, $1_output* y)"},
    stream_start{"Forgets all samples. It gives 0 unless the hop is above 0 and a multiple of HOP_MULTIPLE.",
                 "int $1_stream_start($1_stream* stream, int hop)"},
    stream_push{"Takes one sample. It gives 1 and sets y when a window is complete, and then after each hop.",
                "int $1_stream_push($1_stream* stream, const $1_input* sample, $1_output* y)"},
    reset{"Starts a new sequence.",
          "void $1_reset($1_state* state)"},
    step{"Takes the next position of the sequence, and gives the outputs at that.",
         "void $1_step($1_state* state, const $1_input* x, $1_output* y)"},
    self_test{"0 if this build gives the outputs that foregone computed. Otherwise, how many differ.",
              "int $1_self_test(void)"};
// clang-format on

} // namespace calls

/// What stands in the two files.
struct generated {
    string header, source;
};

/// The members of the structs that the caller keeps.
struct memory_layout {
    string workspace, stream, state;
};

/// The declarations of a model, whose names begin with its own.
class header_text {
public:
    string text;

    explicit header_text(string name) : name_(std::move(name)) {}

    void paragraph(const string& code) { append(text, "\n\n", code); }
    void constant(const string& what, const piece& value) {
        text += '\n' + fill("#define $1_$2 $3", {macro_name(name_), what, value});
    }
    void type(const string& spelled, const char* what) {
        text += '\n' + fill("typedef $1 $2_$3;", {spelled, name_, what});
    }
    void memory(const string& members, const char* what) { type(block("struct", members), what); }

    /// Only that of a file's tensor, if the row has no other.
    template <class Codings>
    void coding(const string& end, const Codings& codings) {
        if constexpr (requires { codings[0].zero_point; } && Codings::period == 1) {
            constant(end + "_SCALE", codings[0].scale);
            constant(end + "_ZERO_POINT", '(' + literal(codings[0].zero_point) + ')');
        }
    }

    void functions(std::initializer_list<function> listed) {
        for (const function& each : listed) paragraph(each.declared(name_));
    }

private:
    string name_;
};

template <class Calls, class Model = typename Calls::model_type>
string header(const Model& model, const std::vector<string>& classes, const string& name,
              const memory_layout& memory) {
    header_text all{name};
    all.paragraph(
        detector_model<Model>
            ? "/* The outputs are a row's score, and then 1 if it is anomalous. Those are its classes too. */"
            : "/* The lengths and types of x and y. */");
    all.constant("INPUTS", Calls::inputs);
    all.constant("OUTPUTS", Calls::outputs);
    all.type(type_name<typename Calls::input>(), "input");
    all.type(type_name<typename Calls::output>(), "output");
    all.memory(memory.workspace, "workspace");
    if constexpr (takes_categories<Model>)
        for (std::size_t input = 0; input < Calls::inputs; ++input) {
            std::vector<string> names(categories_at<Model>(input));
            for (std::size_t k = 0; k < names.size(); ++k) names[k] = categories_of<Model>.name(input, k);
            if (!names.empty())
                all.paragraph(enumeration(fill("$1_INPUT_$2", {macro_name(name), input}), names));
        }
    all.functions({calls::predict, calls::predict_in, calls::classify, calls::self_test});
    if (!classes.empty()) {
        all.paragraph(enumeration(macro_name(name) + "_CLASS", classes));
        all.functions({calls::class_name});
    }
    if constexpr (Calls::has_codes) {
        all.paragraph("/* The layers take so many codes, and give one for each output. */");
        all.constant("INPUT_CODES", Model::network::inputs);
        all.type(type_name<typename Model::code>(), "code");
        all.coding("INPUT", model.input_codings);
        all.coding("OUTPUT", model.output_codings);
        all.functions({calls::encode, calls::predict_codes, calls::decode});
    }
    if constexpr (Calls::has_stream) {
        all.paragraph("/* A row of inputs is a window of samples, each with its channels side by side. */");
        all.constant("WINDOW", Calls::live::length);
        all.constant("CHANNELS", Calls::live::channels);
        all.constant("HOP_MULTIPLE", Calls::hop_multiple);
        all.memory(memory.stream, "stream");
        all.functions({calls::stream_start, calls::stream_push});
    }
    if constexpr (Calls::has_step) {
        all.paragraph("/* The lengths of x and y in one step. */");
        all.constant("STEP_INPUTS", Calls::plan.frames[0]);
        all.constant("STEP_OUTPUTS", Calls::plan.frames[Calls::graph::depth]);
        all.memory(memory.state, "state");
        all.functions({calls::reset, calls::step});
    }
    return fill(
        R"(
        /* The model $1, written by foregone. Its functions keep nothing between calls but what they are handed. */
        #ifndef FOREGONE_MODEL_$1
        #define FOREGONE_MODEL_$1

        #include <stdint.h>

        #ifdef __cplusplus
        extern "C" {
        #endif

        $2

        #ifdef __cplusplus
        }
        #endif

        #endif
        )",
        {name, all.text});
}

/// Both routes define it in the same way.
inline string class_name_function(const std::vector<string>& classes, const string& name) {
    string cases;
    for (std::size_t number = 0; number < classes.size(); ++number)
        cases += fill("case $1: return $2;\n", {number, detail::string_literal(classes[number])});
    return classes.empty() ? ""
                           : '\n' +
                                 calls::class_name.defined(
                                     name, block("switch (number)", cases + "default: return \"\";")) +
                                 '\n';
}

} // namespace foregone::host::c99
