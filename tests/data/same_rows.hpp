#pragma once

#include <foregone/data/dataset.hpp>

#include <cstddef>

bool same_rows(const foregone::data_source auto& left, const foregone::data_source auto& right) {
    bool same = left.size() == right.size();
    for (std::size_t r = 0; same && r < left.size(); ++r)
        same = left.rows[r].inputs == right.rows[r].inputs && left.rows[r].targets == right.rows[r].targets &&
               left.rows[r].label == right.rows[r].label && left.rows[r].group == right.rows[r].group;
    return same;
}
