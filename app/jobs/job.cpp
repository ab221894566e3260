#include "app/jobs/job.h"

#include "core/support/error.h"

namespace temper::jobs {

Model load(const Setup& setup, const std::optional<std::filesystem::path>& data) {
  Model model = loadModel(setup.workload, data);
  if (!setup.precision.empty() && setup.precision != model.precision) {
    throw InputError("{}: the model is written in {}, and Temper cannot convert it to {}. Leave out --precision.",
                     setup.workload.source, model.precision, setup.precision);
  }
  return model;
}

ModelId open(const Setup& setup) {
  const Model model = load(setup);
  return Project(setup.project).addModel(setup.workload, model);
}

}  // namespace temper::jobs
