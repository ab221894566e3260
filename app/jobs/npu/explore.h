#pragma once

#include "app/jobs/npu/design_space.h"
#include "app/jobs/tuning/search_problem.h"

namespace temper::jobs {

/// The context of a decoder that is explored at a rate of tokens, unless the user gives one.
constexpr int64_t kUsualExploredContext = 512;

/// The designs of an NPU, and what each must run. A design's latency and energy are sums over one pass of each
/// workload.
struct Exploration {
  struct Model {
    Workload workload;
    std::string precision;
  };

  nlohmann::json designs;
  std::vector<Model> models;
  /// Then the workloads are decoders, and a pass is one token at the end of the context. The rate limits the latency,
  /// and the power is that of a chip which idles between tokens.
  std::optional<double> tokensPerSecond;
};

/// The figures in which a design is on the Pareto front, or is not.
const std::vector<std::string>& designTradeOffs();

/// Throws InputError, which names the file.
nlohmann::json readDesigns(const std::filesystem::path& file);
nlohmann::json jsonOf(const Exploration& exploration);
/// The inverse of jsonOf. Throws nlohmann::json::exception.
Exploration explorationIn(const nlohmann::json& stored);
/// Of a record that stands for designs.
Exploration explorationOf(const ModelRecord& model);

/// Takes only the project and the timeout from `setup`, and `control` must outlive it. Its goal is that of the settings
/// that it is started with.
std::unique_ptr<SearchProblem> designProblem(const Setup& setup, Exploration exploration, const Control& control);

/// Searches the designs. With no budget it tries a tenth of them, but no fewer than 100 and no more than 1,000.
RunId explore(const Setup& setup, const Exploration& exploration, const SearchSettings& settings,
              const Control& control);

/// The description of one trial's NPU. Throws InputError.
nlohmann::json designOf(const Project& project, RunId run, int trial);
nlohmann::json designOf(const ModelRecord& model, const Schedule& design);

}  // namespace temper::jobs
