#include "app/jobs/job.h"

namespace temper::jobs {

Model load(const Setup& setup, const std::optional<std::filesystem::path>& data) {
  return loadModel(setup.workload, data, setup.precision);
}

ModelId open(const Setup& setup) {
  const Model model = load(setup);
  return Project(setup.project).addModel(setup.workload, model);
}

}  // namespace temper::jobs
