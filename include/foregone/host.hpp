#pragma once

/// What only a recipe needs: files, the heap, progress and reports. It runs on the build machine, so
/// foregone.hpp does not include it.

#include <foregone/foregone.hpp>
#include <foregone/host/c.hpp>
#include <foregone/host/c/check.hpp>
#include <foregone/host/csv.hpp>
#include <foregone/host/dataset.hpp>
#include <foregone/host/error.hpp>
#include <foregone/host/files.hpp>
#include <foregone/host/import.hpp>
#include <foregone/host/models.hpp>
#include <foregone/host/onnx.hpp>
#include <foregone/host/prove.hpp>
#include <foregone/host/report.hpp>
#include <foregone/host/rows.hpp>
#include <foregone/host/summary.hpp>
#include <foregone/host/train.hpp>
#include <foregone/host/wav.hpp>
#include <foregone/host/windows.hpp>
