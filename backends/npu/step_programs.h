#pragma once

#include "core/kernel/limits.h"
#include "core/kernel/plan.h"
#include "core/tuning/space.h"
#include "simulator/program.h"
#include "simulator/report.h"

namespace temper::npu {

/// The programs that do a kernel at these limits, one after another. A tile program has fixed extents, so the host
/// writes one for the sizes at hand, and one for each expert that has any tokens.
std::vector<sim::Program> programsOf(const Kernel& kernel, const LimitValues& limits, const Schedule& schedule,
                                     const sim::Hardware& hardware);

/// Lowers the steps of a plan, each distinct one once.
class StepPrograms {
public:
  /// The elements of a buffer that holds limits.
  using LimitReader = std::function<std::vector<int64_t>(int buffer)>;

  /// The hardware and the plan must outlive it.
  StepPrograms(const sim::Hardware& hardware, const Plan& plan, std::span<const Schedule> schedules)
      : hardware_(hardware), plan_(plan), schedules_(schedules.begin(), schedules.end()) {}

  /// They stay where they are for as long as this lives. Without `read`, limits are the buffers' usual ones.
  const std::vector<sim::Program>& of(const Step& step, const LimitReader& read = {});
  /// Of one of those programs. It has few enough spans for a timeline of the whole plan.
  const sim::Report& reportOf(const sim::Program& program);

private:
  const sim::Hardware& hardware_;
  const Plan& plan_;
  std::vector<Schedule> schedules_;
  std::map<std::pair<int, LimitValues>, std::vector<sim::Program>> known_;
  std::map<const sim::Program*, sim::Report> reports_;
};

}  // namespace temper::npu
