/// A core sorts more scores than its block holds, with no heap, and gets the compiler's AUC and threshold.

#include "synthetic.hpp"

#include <foregone/train.hpp>

#include <board.hpp>

namespace {

constexpr auto known = noisy_scores<4>(4);
constinit auto rows = known;

} // namespace

int main() {
    asm volatile("" ::"r"(&rows) : "memory");
    const fg::data_view data{rows.rows, rows.size()};
    constexpr double area = fg::auc<copier<4>, known>();
    constexpr auto alarm = fg::threshold<copier<4>, known, 2, fg::false_alarms{0.1}>();
    return fg::auc(copier<4>, data) == area &&
                   fg::threshold(copier<4>, data, 2, fg::false_alarms{0.1}) == alarm
               ? 0
               : 1;
}
