// Makes what generated.cpp checks.
#include "net.hpp"

#include <foregone/host/csv.hpp>
#include <foregone/host/models.hpp>
#include <foregone/host/rows.hpp>
#include <foregone/host/train.hpp>

int main(int, char** files) { // NOLINT(bugprone-exception-escape): that prints the error
    const auto data = fg::host::read_csv<net>(files[1], "state");
    fg::host::save(fg::host::train<net>(data, fg::epochs{20}), "awkward.fgw");
    fg::host::write_rows(data, "written");
}
