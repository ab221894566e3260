#include "app/jobs/run/generate.h"

#include <bit>
#include <charconv>

#include "app/jobs/evaluation/policy.h"
#include "app/jobs/memory_check.h"
#include "app/jobs/target_connection.h"
#include "core/import/messages.h"
#include "core/support/stopwatch.h"

namespace temper::jobs {
namespace {

Model loadWithContext(Setup setup, int64_t tokens) {
  constexpr int64_t kShortest = 16;
  Workload& workload = setup.workload;
  workload.data.reset();
  if (workload.variant.optimiser) throw InputError("a training step does not generate. Turn off --train");
  const auto rangesPast = [](const auto& entry) {
    return lowerCase(entry.first).find(kPastDimension) != std::string::npos;
  };
  if (workload.dims.contains(kPastDimension) && !workload.lowest.contains(kPastDimension))
    throw InputError("generation starts from an empty cache. Give --context, and not --dim past");
  if (workload.dims.contains(kContextDimension) || std::ranges::any_of(workload.lowest, rangesPast)) return load(setup);
  // Schedules are tuned for one context, so a few round ones serve all prompts.
  workload.dims[kContextDimension] = static_cast<int64_t>(std::bit_ceil<uint64_t>(std::max(tokens, kShortest)));
  try {
    return load(setup);
  } catch (const InputError&) {
    workload.dims[kContextDimension] = std::max(tokens, kShortestContext);
    return load(setup);
  }
}

}  // namespace

Model loadGenerator(Setup setup, int64_t tokens) {
  Model model = loadWithContext(std::move(setup), tokens);
  if (!model.generates())
    throw InputError("{}: it has a dimension named \"context\", so it cannot generate", model.name);
  return model;
}

std::vector<int64_t> parseTokenIds(std::string_view text) {
  constexpr std::string_view kBetween = ", \t\r\n[]";
  std::vector<int64_t> ids;
  for (size_t first = text.find_first_not_of(kBetween); first != text.npos;
       first = text.find_first_not_of(kBetween, first)) {
    const std::string_view word = text.substr(first, text.find_first_of(kBetween, first) - first);
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), ids.emplace_back());
    if (error != std::errc() || end != word.data() + word.size())
      throw InputError("{} is not a token id. Give whole numbers from the model's tokenizer, as in 1,2,3",
                       inQuotes(word));
    first += word.size();
  }
  if (ids.empty()) throw InputError("the prompt has no token ids");
  return ids;
}

Generation generate(const Setup& setup, const Prompt& prompt, const Control& control) {
  constexpr int64_t kTokensBetweenReports = 32;
  const Stopwatch loading;
  control.report({});
  const int64_t length = prompt.ids.empty() ? prompt.length : std::ssize(prompt.ids);
  const auto model = std::make_shared<const Model>(loadGenerator(setup, length + prompt.tokens - 1));
  const Plan& plan = model->plan;

  GenerationRequest request{.ids = prompt.ids, .tokens = prompt.tokens, .stopIds = model->stopIds};
  if (prompt.ids.empty()) {
    request.ids =
        materialise(SeededTensor{{DType::I64, {length}}, 0, 0, static_cast<double>(vocabularyOf(plan))}).integers();
    request.stopIds.clear();
  }
  checkRequest(plan, request);

  TargetConnection connection(setup, control.stop);
  if (const auto why = connection.policy().whyNotComputable(plan)) {
    throw InputError("{}: generating its tokens {}. `temper profile --context {}` simulates its timing alone.",
                     model->name, *why, contextOf(plan));
  }
  refuseShortage(*model, memoryShortage(connection.worker(), plan, 1));
  Generation result{model, connection.machine(), bestSchedulesFor(setup, plan, connection, control), length};
  worker::RemotePlan loaded(connection.worker(), 0, *model, result.chosen.schedules, inputsOf(*model));
  result.loadSeconds = loading.seconds();

  control.report({.phase = Phase::Running, .fraction = 0});
  request.tokens = 1;
  GeneratedTokens latest = loaded.generate(request);
  result.ids = latest.ids;
  result.prefillTokensPerSecond = 1e3 * static_cast<double>(length) / latest.ms;
  double decodeMs = 0;
  while (std::ssize(result.ids) < prompt.tokens && std::ranges::count(request.stopIds, result.ids.back()) == 0) {
    control.report({.phase = Phase::Running,
                    .fraction = static_cast<double>(result.ids.size()) / static_cast<double>(prompt.tokens)});
    request.ids.insert(request.ids.end(), latest.ids.begin(), latest.ids.end());
    request.past = std::ssize(request.ids) - 1;
    request.tokens = std::min(kTokensBetweenReports, prompt.tokens - std::ssize(result.ids));
    latest = loaded.generate(request);
    result.ids.insert(result.ids.end(), latest.ids.begin(), latest.ids.end());
    decodeMs += latest.ms;
    result.decodeTokensPerSecond = 1e3 * static_cast<double>(result.ids.size() - 1) / decodeMs;
  }
  result.peakRssBytes = residentMemory().peakBytes + connection.worker().memory().peakBytes;
  return result;
}

}  // namespace temper::jobs
