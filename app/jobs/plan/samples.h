#pragma once

#include "app/jobs/job.h"

namespace temper::jobs {

struct LossSample {
  std::shared_ptr<const Model> model;  ///< Imported at the sample's shapes, with its inputs.
  RowShare share;
};

/// The inputs on which the loss of a precision is measured.
struct LossSamples {
  /// Imported, and able to take every sample. It has ranges if their shapes differ.
  std::shared_ptr<const Model> model;
  std::vector<LossSample> search;
  std::vector<LossSample> heldOut;  ///< For the report alone.
  bool generatedText = false;

  /// Of the inputs that the search uses. Empty for generated text.
  std::string digest() const;
};

/// Takes the workload's samples in turn for the search and for the report, or halves a single one. A decoder without
/// any writes some text, in FP32 on the setup's target. Throws InputError for any other model without data.
LossSamples lossSamplesOf(const Setup& setup, const Control& control);

/// Throws that InputError, and does nothing else.
void requireLossSamples(const Workload& workload, const Model& model);

}  // namespace temper::jobs
