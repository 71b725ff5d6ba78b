#pragma once

/// What board.cpp shares with the part of it that is particular to a core.

#include "board.hpp"

using handler = void (*)();

/// Semihosting's numbers, which RISC-V took over from Arm.
enum class request { write_text = 0x04, exit = 0x18 };

extern "C" [[noreturn]] void reset();
extern "C" void fault();
