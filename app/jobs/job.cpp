#include "app/jobs/job.h"

#include "core/support/error.h"

namespace temper::jobs {

Model load(const Setup& setup, const std::optional<std::filesystem::path>& data) {
  return loadModel(setup.workload, data, setup.precision);
}

ModelId open(const Setup& setup, const Control& control) {
  const Model model = load(setup);
  if (control.stop.stop_requested()) throw Interrupted();
  return Project(setup.project).addModel(setup.workload, model);
}

}  // namespace temper::jobs
