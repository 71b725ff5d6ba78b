#pragma once

namespace foregone {

/// How many integer counts make one of the float model's units: with `outputs = 1000`, 0.25 comes out as 250.
struct scales {
    double inputs = 1;
    double outputs = 1;
};

} // namespace foregone
