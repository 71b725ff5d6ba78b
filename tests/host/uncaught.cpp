#include <foregone/host/error.hpp>

int main() { foregone::host::fail("log.csv:3:2", "the cell is empty"); } // NOLINT(bugprone-exception-escape)
