#include "core/import/workload.h"

#include "core/import/messages.h"
#include "core/passes/pipeline.h"

namespace temper {

Model loadModel(const Workload& workload, const std::optional<std::filesystem::path>& sample,
                const std::string& precision) {
  Model model = importModel(workload, sample);
  model.converted = !precision.empty() && precision != model.precision;
  const Precision wanted = model.converted ? precisionNamed(precision) : Precision::Own;
  if (model.converted) model.precision = precision;
  Lowered lowered = within([&] { return workload.source; }, [&] { return lower(model.graph, wanted); });
  model.rewritten = std::move(lowered.graph);
  model.plan = std::move(lowered.plan);
  for (const MappedFile& file : model.files) file.evict();
  return model;
}

void requireUnchangedFiles(const Model& model) {
  for (const MappedFile& file : model.files) file.requireUnchanged();
}

}  // namespace temper
