#pragma once

#include "backends/export/text.h"
#include "core/kernel/weight_layout.h"
#include "core/tuning/exporter.h"

namespace temper::exported {

/// An input or an output, as a caller sees it.
struct Parameter {
  std::string name;  ///< An identifier, unlike any other of the bundle.
  Port port;
  bool isOutput = false;

  /// Its sample's bytes.
  std::string file() const { return "data/" + name + ".bin"; }
  /// Those of an output's Tolerance::margins.
  std::string marginsFile() const { return "data/margins_" + name + ".bin"; }
};

/// The inputs, and then the outputs.
std::vector<Parameter> parametersOf(const Plan& plan);

void writeSamples(OutputFolder& folder, const ExportBundle& bundle);

/// What every exported function's name begins with, before an underscore.
std::string prefixOf(const ExportBundle& bundle);

/// The fields that any template may use: names, and tables for a README.
Fields descriptionOf(const ExportBundle& bundle);

/// Those, and the C with which a forward pass is declared, called and made. Kernels work in the caller's own arrays,
/// and the rest of the activations lie in an arena.
Fields interfaceOf(const ExportBundle& bundle, const WeightLayout& weights, const std::string& tag);

/// Adds a target's calls for fixed shapes, for ranges or for a generator, with their declarations and their uses in the
/// example and the README. Its templates' names begin with `target`. Gives the start of the names of that kind's.
std::string addCalls(Fields& fields, const ExportBundle& bundle, const std::string& target);

/// The weights of a repackable bundle, as parameters that follow others, and as their names.
std::string weightParametersOf(const ExportBundle& bundle);
std::string weightNameOf(int buffer);

}  // namespace temper::exported
