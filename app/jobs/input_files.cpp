#include "app/jobs/input_files.h"

#include <algorithm>
#include <iterator>

#include "backends/targets.h"

namespace temper::jobs {
namespace {

void addDescriptionOf(const std::string& target, std::vector<std::filesystem::path>& files) {
  if (isNpu(target)) files.emplace_back(target.substr(kNpuPrefix.size()));
}

}  // namespace

std::vector<std::filesystem::path> inputFilesOf(const Setup& setup) {
  std::vector<std::filesystem::path> files = filesOf(setup.workload);
  files.push_back(setup.project);
  addDescriptionOf(setup.target, files);
  return files;
}

std::vector<std::filesystem::path> inputFilesOf(const Project& project) {
  std::vector files{project.path()};
  for (const ModelRecord& model : project.models())
    std::ranges::copy(filesOf(model.workload()), std::back_inserter(files));
  for (const RunRecord& run : project.runs()) addDescriptionOf(run.machine.target, files);
  return files;
}

}  // namespace temper::jobs
