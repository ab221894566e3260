#pragma once

#include <stop_token>

#include "core/import/workload.h"
#include "core/tuning/exporter.h"

/// Each gives an ExportBundle with the reference's outputs for the model's data, or for seeded inputs. It still lacks
/// its name, device and schedules, and the model must outlive it. With `checked`, the plan ends with kernels of its own
/// that count the inputs which are out of range.
namespace temper::jobs {

ExportBundle bundleOf(const Model& model, bool checked, const std::stop_token& stop);

/// For a model with entries, whose caller passes arrays of any size. The sample is a small one: that of `sample`, which
/// is the same model with fixed shapes, or for a generator with a short chunk.
ExportBundle bundleOfEntries(const Model& model, const Model& sample, const std::stop_token& stop);

/// With the weights and the activations of the kernel's first call.
ExportBundle bundleOfKernel(const Model& model, int kernel, bool checked, const std::stop_token& stop);

}  // namespace temper::jobs
