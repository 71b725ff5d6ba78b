// Spoken words, with a button to press before each. words_recipe.cpp has trained the model on synthetic
// speech. The stream works on each frame as its samples come, and so keeps no sound but that of one frame.
#include "words_net.hpp"

#include <board.hpp>
#include <go_wav.hpp>
#include <no_wav.hpp>
#include <stop_wav.hpp>
#include <words_fgw.hpp>
#include <yes_wav.hpp>

#include <cstddef>
#include <cstdint>

constexpr auto model = fg::load_trained<words_net, words_fgw>();

/// Stand-ins for the microphone's register, and for what the handler leaves to the main loop.
volatile std::int16_t microphone;
volatile std::size_t word;

fg::stream live{model, fg::hop{frames.hop}};

void on_sensor_interrupt() {
    if (const auto answer = live.push(microphone)) word = fg::argmax(*answer);
}

/// A voice that the model has not been trained on, in the order of its classes.
constexpr fg::wav_file<> spoken[] = {fg::read_wav(go_wav), fg::read_wav(no_wav), fg::read_wav(stop_wav),
                                     fg::read_wav(yes_wav)};
static_assert(spoken[0].sample_rate == fg::sample_rate_for<words_net>);

int main() {
    for (std::size_t said = 0; const fg::wav_file<>& sound : spoken) {
        live.reset();
        for (std::size_t n = 0; n < word_length; ++n) {
            microphone = static_cast<std::int16_t>(n < sound.frames ? sound[n] : 0);
            board::raise_sensor_interrupt();
        }
        board::print("said ", model.classes[said].data(), ", heard ", model.classes[word].data());
        if (word != said++) return 1;
    }
    const auto one_hop = [] {
        for (std::size_t n = 0; n < frames.hop; ++n) on_sensor_interrupt();
    };
    board::print("20 ms of sound and an answer: ", board::instructions(one_hop), " instructions");
}
