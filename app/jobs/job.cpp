#include "app/jobs/job.h"

#include "app/jobs/ground.h"
#include "backends/recorded/recorded_space.h"
#include "backends/targets.h"
#include "core/support/error.h"

namespace temper::jobs {

int Setup::width() const { return isNpu(target) ? cores : threads; }

Model load(const Setup& setup, const std::optional<std::filesystem::path>& data) {
  if (recorded::isRecordedSpace(setup.workload.source)) {
    throw InputError("{}: this is a recorded space, which has no code to run. It serves inspect, tune and compare.",
                     setup.workload.source);
  }
  return loadModel(setup.workload, data, setup.precision);
}

ModelId open(const Setup& setup, const Control& control) {
  if (recorded::isRecordedSpace(setup.workload.source)) {
    const std::unique_ptr<Ground> ground = recordedGround(setup, control);
    Project project(setup.project);
    return ground->addTo(project);
  }
  const Model model = load(setup);
  if (control.stop.stop_requested()) throw Interrupted();
  return Project(setup.project).addModel(setup.workload, model);
}

}  // namespace temper::jobs
