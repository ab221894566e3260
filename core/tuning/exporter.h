#pragma once

#include <functional>

#include "core/passes/plan_options.h"
#include "core/support/output.h"
#include "core/tuning/capabilities.h"
#include "core/tuning/tolerance.h"

namespace temper {

enum class ScheduleOrigin : uint8_t { Default, Tuned, Pinned, VendorLike };

inline std::string_view nameOf(ScheduleOrigin origin) {
  constexpr std::array<std::string_view, 4> kNames{"default", "tuned", "pinned", "vendor-like"};
  return kNames.at(static_cast<size_t>(origin));
}

/// Steps after a plan's own, which count the inputs that are out of range.
struct InputCheck {
  Stretch steps;
  std::optional<int> faults;  ///< The buffer of their count, one float. Nothing if no input can be.
};

/// A model, or one kernel, that is ready to be written as code that runs without Temper.
struct ExportBundle {
  std::string name;  ///< Letters, digits and underscores.
  std::string precision;
  bool seeded = false;  ///< Its weights are random.
  PlanOptions options;
  Device device;
  Plan plan;  ///< It has no Fallback.
  std::vector<Schedule> schedules;
  std::vector<ScheduleOrigin> origins;  ///< Of each schedule.
  std::vector<InputCheck> checks;       ///< One for each entry, or for fixed shapes. There may be none.
  /// It is one kernel, which its user may want to give other weights.
  bool repackable = false;
  std::function<Tensor(int buffer)> weightOf;
  std::vector<Tensor> inputs;
  std::vector<Tensor> outputs;        ///< The reference's, for those inputs.
  std::vector<Tolerance> tolerances;  ///< For each output.

  /// If the plan has entries and its caller passes arrays: those arrays, as ports in the shapes of `inputs` and
  /// `outputs`,
  std::optional<Plan> arrays;
  std::vector<int64_t> sampleSizes;                 ///< the sizes that give them those shapes,
  std::vector<std::pair<size_t, size_t>> sizeAxes;  ///< and for each size an input and an axis that has it.

  /// The plan whose ports the caller sees.
  const Plan& ports() const { return arrays ? *arrays : plan; }
  bool generates() const { return arrays && cacheBytesOf(plan) > 0; }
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

  /// Whether its exports run on their caller's inputs, which they must then check, and not only on the stored sample.
  virtual bool takesInputs() const { return true; }
  /// Needs no hardware.
  virtual void write(const ExportBundle& bundle, OutputFolder& folder) const = 0;
  /// Only a worker calls this, before it has compiled anything else.
  virtual StartUp startUp(const Plan& plan, std::span<const Schedule> schedules, const Device& device) const = 0;
};

/// Throws InputError if the target is none.
inline const Exporter& exporterOf(const Target& target) {
  const auto* exporter = capabilityOf<Exporter>(target);
  if (!exporter) throw InputError("this target makes no code ahead of time");
  return *exporter;
}

}  // namespace temper
