/// The whole library after the macros of headers that its users include first. Each stands for a token that
/// cannot compile. A name that fails here belongs in support/macros_off.hpp.

#include <complex.h> // NOLINT(modernize-deprecated-headers): only this one defines I
#include <termios.h>

// clang-format off
// NOLINTBEGIN
// Arduino
#define PI @
#define HALF_PI @
#define TWO_PI @
#define EULER @
#define LOW @
#define HIGH @
#define INPUT @
#define OUTPUT @
#define CHANGE @
#define DEFAULT @
#define DISPLAY @
#define SERIAL @
#define A0 @
#define A1 @
#define B1 @
#define B10 @
#define D0 @
#define D1 @
#define abs(...) @
#define min(...) @
#define max(...) @
#define round(...) @
#define constrain(...) @
#define sq(...) @
#define radians(...) @
#define degrees(...) @
#define bit(...) @
#define word(...) @
#define F(...) @
#define lowByte(...) @
#define highByte(...) @
#define interrupts(...) @
#define cli(...) @
#define sei(...) @
// Qt
#define emit @
#define signals @
#define slots @
#define forever @
#define foreach(...) @
// windows.h
#define near @
#define far @
#define small @
#define hyper @
#define interface @
#define pascal @
#define cdecl @
#define IN @
#define OUT @
#define OPTIONAL @
#define CONST @
#define ERROR @
#define DELETE @
#define IGNORE @
#define INFINITE @
#define TRUE @
#define FALSE @
#define Yield(...) @
// X11
#define Bool @
#define Status @
#define None @
#define Success @
#define True @
#define False @
#define Always @
#define Above @
#define Below @
#define Opposite @
#define Complex @
#define Convex @
#define Nonconvex @
#define Unsorted @
// curses.h and term.h
#define OK @
#define ERR @
#define lines @
#define columns @
#define box(...) @
#define erase(...) @
#define move(...) @
#define clear(...) @
#define refresh(...) @
#define timeout(...) @
#define border(...) @
#define scroll(...) @
// CMSIS, and the chips' own headers
#define ADC @
#define CRC @
#define DAC @
#define DMA @
#define FLASH @
#define FPU @
#define RNG @
#define RTC @
#define SCB @
#define SET @
#define RESET @
#define UNUSED @
#define MIN(...) @
#define MAX(...) @
#define BIT(...) @
#define SQ(...) @
// Unix and Apple
#define major(...) @
#define minor(...) @
#define likely(...) @
#define unlikely(...) @
#define check(...) @
#define require(...) @
#define verify(...) @
// complex.h in C
#define complex @
#define imaginary @
#undef I
#define I 42
// NOLINTEND
// clang-format on

#include <foregone/foregone.hpp>

static_assert(I == 42, "the macros are back");

namespace fg = foregone;

// These macros expand out here, where the others are defined.
constexpr auto ramp = fg::make_dataset(fg::matrix{{0}, {1}}, fg::matrix{{1}, {3}});
using line = fg::network<fg::input<1>, fg::dense<1>>;
FOREGONE_TRAIN(trained, line, ramp);
FOREGONE_QUANTIZE(quantized, trained, ramp);
static_assert(fg::check_near<quantized({1})[0], 3, 0.1>());
