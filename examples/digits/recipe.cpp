// A job that is too long for the compiler. The build runs it when this file, net.hpp or the data changes.
#include "net.hpp"

#include <foregone/host.hpp>

int main(int, char** files) { // NOLINT(bugprone-exception-escape): that prints the error, and stops the build
    const auto digits = fg::host::read_csv<net>(files[1], "digit");
    const auto parts = fg::host::split(digits, fg::every_nth{5});
    const auto model = fg::host::train<net>(parts.train);
    const auto small = fg::host::quantize(model, parts.train);

    fg::host::save(model, "digits.fgw");
    fg::host::write_rows(parts.test, "held_out");
    fg::host::write_report(model, small, parts.test, "digits.html");
}
