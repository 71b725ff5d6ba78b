/* Makes each kind of call. It gives the line of the first check that fails, or 0. */
#include <iris.h>
#include <motion.h>

#include <string.h>

#define CHECK(condition) if (!(condition)) return __LINE__

static int check_iris(void) {
    const iris_input setosa[IRIS_INPUTS] = {51, 35, 14, 2}, virginica[IRIS_INPUTS] = {77, 26, 69, 23};
    iris_output y[IRIS_OUTPUTS], in_parts[IRIS_OUTPUTS];
    int8_t given[IRIS_INPUT_CODES];
    iris_code made[IRIS_OUTPUTS];
    CHECK(iris_self_test() == 0);
    CHECK(iris_classify(setosa) == IRIS_CLASS_SETOSA);
    CHECK(strcmp(iris_class_name(iris_classify(virginica)), "virginica") == 0);

    iris_predict(setosa, y);
    iris_encode(setosa, given);
    iris_predict_codes(given, made);
    iris_decode(made, in_parts);
    CHECK(y[IRIS_CLASS_SETOSA] > 900 && memcmp(y, in_parts, sizeof y) == 0);
    return 0;
}

static int check_motion(void) {
    enum { hop = 3, length = MOTION_WINDOW + 2 * hop };
    motion_input samples[length * MOTION_CHANNELS];
    motion_output y[MOTION_OUTPUTS], whole[MOTION_OUTPUTS];
    motion_workspace room;
    motion_stream stream;
    motion_state state;
    int answers = 0;
    for (int i = 0; i < length * MOTION_CHANNELS; ++i) samples[i] = (motion_input)(i * i % 7 - 3);
    CHECK(motion_self_test() == 0);

    CHECK(!motion_stream_start(&stream, 0) && motion_stream_start(&stream, hop));
    for (int t = 0; t < length; ++t)
        if (motion_stream_push(&stream, samples + t * MOTION_CHANNELS, y)) {
            motion_predict_in(samples + answers++ * hop * MOTION_CHANNELS, whole, &room);
            CHECK(memcmp(y, whole, sizeof y) == 0);
        }
    CHECK(answers == 3);

    motion_reset(&state);
    for (int t = 0; t < MOTION_WINDOW; ++t) motion_step(&state, samples + t * MOTION_STEP_INPUTS, y);
    motion_predict(samples, whole);
    CHECK(memcmp(y, whole, sizeof y) == 0);
    return 0;
}

#ifdef __AVR__
#include <avr/io.h>
#include <avr/sleep.h>

/* A simulator prints what the serial port sends, and ends when the chip sleeps. */
int main(void) {
    UCSR0B = 1 << TXEN0;
    for (const char* text = check_iris() == 0 && check_motion() == 0 ? "passed\n" : "failed\n"; *text != 0; ++text) {
        loop_until_bit_is_set(UCSR0A, UDRE0);
        UDR0 = (uint8_t)*text;
    }
    sleep_cpu();
}
#else
int main(void) { return check_iris() != 0 ? check_iris() : check_motion(); }
#endif
