/// Other people's headers define macros with names that this library, Hana or the standard headers use.
/// This sets them aside until macros_on.hpp. The pair may nest, so neither has an include guard.

// Arduino, and windows.h for min and max
#pragma push_macro("abs")
#pragma push_macro("max")
#pragma push_macro("min")
#pragma push_macro("round")
#pragma push_macro("word")
#pragma push_macro("F")
#undef abs
#undef max
#undef min
#undef round
#undef word
#undef F

// complex.h
#pragma push_macro("I")
#undef I

// Qt
#pragma push_macro("emit")
#pragma push_macro("signals")
#pragma push_macro("slots")
#undef emit
#undef signals
#undef slots

// windows.h
#pragma push_macro("far")
#pragma push_macro("near")
#pragma push_macro("small")
#undef far
#undef near
#undef small

// X11
#pragma push_macro("Bool")
#pragma push_macro("None")
#pragma push_macro("Status")
#pragma push_macro("Success")
#undef Bool
#undef None
#undef Status
#undef Success

// curses.h and term.h
#pragma push_macro("box")
#pragma push_macro("columns")
#pragma push_macro("erase")
#pragma push_macro("lines")
#pragma push_macro("move")
#undef box
#undef columns
#undef erase
#undef lines
#undef move

// Apple's AssertMacros.h
#pragma push_macro("check")
#pragma push_macro("require")
#pragma push_macro("verify")
#undef check
#undef require
#undef verify

// Under -fsingle-precision-constant, the 0.5 in `0.5 * x` is a float that widens to x's double, exactly.
#pragma GCC diagnostic push
#if defined(__GCC_IEC_559) && __GCC_IEC_559 == 0
#pragma GCC diagnostic ignored "-Wdouble-promotion"
#endif

#pragma push_macro("FOREGONE_MACROS_OFF")
#define FOREGONE_MACROS_OFF
