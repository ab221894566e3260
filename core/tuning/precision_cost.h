#pragma once

#include <span>

#include "core/import/workload.h"
#include "core/tuning/deviation.h"

namespace temper {

/// How the distributions that logits stand for have changed, over all rows that are not padding.
struct Divergence {
  double kl = 0;             ///< The mean of KL(FP32 ‖ converted), in nats.
  double top1Agreement = 1;  ///< The share of rows with the same largest logit.
};

struct OutputDeviation {
  std::string name;
  Deviation deviation;
  std::optional<Divergence> divergence;  ///< Of logits, on the user's data.
};

/// What converting a model to another precision did to its outputs, against FP32.
struct PrecisionCost {
  std::vector<OutputDeviation> outputs;
  std::string failure;         ///< Why it is unknown. Then there are no outputs.
  int samples = 0;             ///< Of the user's data. 0 for generated inputs.
  bool heldOut = false;        ///< A search chose the precision, and did not use these samples or these rows of one.
  bool generatedText = false;  ///< The samples are not the user's, but text that the model wrote in FP32.

  bool realData() const { return samples > 0; }
  /// The worst of each figure.
  Deviation overall() const;
  std::optional<Divergence> overallDivergence() const;
};

/// Whether generated inputs show anything of the model's accuracy. Random token ids do not: a trained model is so
/// unsure of them that any rounding changes its outputs.
bool generatedInputsTell(const Model& model);

/// Some of a sample's rows or token positions, as shares of those that are not padding. A single row is at 0.
struct RowShare {
  double from = 0;
  double to = 1;
};

/// Sums up the differences between two precisions of a model, sample by sample. Positions that an attention mask hides
/// are left out.
class PrecisionMeter {
public:
  /// `model` is the one that was loaded with this sample.
  void add(const Model& model, std::span<const Tensor> outputs, std::span<const Tensor> fp32Outputs,
           RowShare share = {});
  PrecisionCost cost() const;
  /// The fewest rows that any output of logits has had, or 0 if none has.
  double logitRows() const;

private:
  struct Sums {
    std::string name;
    DeviationSum deviation;
    double kl = 0;
    double agreeing = 0;
    double rows = 0;
    bool used = false;
  };

  std::vector<Sums> outputs_;
  int samples_ = 0;
};

}  // namespace temper
