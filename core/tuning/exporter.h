#pragma once

#include <functional>

#include "core/support/output.h"
#include "core/tuning/target.h"

namespace temper {

/// A model, or one kernel, that is ready to be written as code that runs without Temper.
struct Shipment {
  std::string name;  ///< Letters, digits and underscores.
  std::string precision;
  Device device;
  Plan plan;  ///< It has no Fallback.
  std::vector<Schedule> schedules;
  /// It is one kernel, which its user may want to give other weights.
  bool repackable = false;
  std::function<Tensor(int buffer)> weightOf;
  std::vector<Tensor> inputs;
  std::vector<Tensor> outputs;     ///< The reference's, for those inputs.
  std::vector<double> tolerances;  ///< For each output, the largest absolute difference that is right.
};

/// From a plan to code that can be called, without its weights.
struct StartUp {
  double jitMs = 0;             ///< To generate, compile and load it.
  std::optional<double> aotMs;  ///< To load it, once it has been compiled.
};

/// What a Target also is, if its code can be made ahead of time.
class Exporter {
public:
  virtual ~Exporter() = default;

  /// Needs no hardware.
  virtual void write(const Shipment& shipment, OutputFolder& folder) const = 0;
  /// Only a worker calls this, before it has compiled anything else.
  virtual StartUp startUp(const Plan& plan, std::span<const Schedule> schedules, const Device& device) const = 0;
};

/// Throws InputError if the target is none.
inline const Exporter& exporterOf(const Target& target) {
  const auto* exporter = dynamic_cast<const Exporter*>(&target);
  if (!exporter) throw InputError("this target makes no code ahead of time");
  return *exporter;
}

}  // namespace temper
