#include "core/import/workload.h"

#include "core/import/messages.h"
#include "core/passes/pipeline.h"

namespace temper {

Model loadModel(const Workload& workload, const std::optional<std::filesystem::path>& data) {
  Model model = importModel(workload, data);
  Lowered lowered = within([&] { return workload.source; }, [&] { return lower(model.graph); });
  model.rewritten = std::move(lowered.graph);
  model.plan = std::move(lowered.plan);
  for (const MappedFile& file : model.files) file.evict();
  return model;
}

}  // namespace temper
