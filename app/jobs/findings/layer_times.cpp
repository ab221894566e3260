#include "app/jobs/findings/layer_times.h"

#include <boost/algorithm/string.hpp>

namespace temper::jobs {
namespace {

std::vector<double> stepTimesOf(const ProfileRecord& profile, std::span<const StepRecord> steps) {
  std::vector<std::pair<int64_t, int64_t>> spans(steps.size(), {INT64_MAX, 0});
  for (const TraceEvent& event : profile.trace.events) {
    auto& [start, end] = spans.at(event.step);
    start = std::min(start, event.startNs);
    end = std::max(end, event.endNs);
  }
  // A simulator's events overlap the next call's, and a step may have none.
  std::vector<double> times;
  std::vector<double> ofKernels(profile.kernelsMs.size());
  for (size_t step = 0; step < steps.size(); ++step) {
    const int64_t ns = profile.trace.simulation ? 1 : std::max<int64_t>(spans[step].second - spans[step].first, 1);
    ofKernels.at(steps[step].kernel) += times.emplace_back(ns);
  }
  for (size_t step = 0; step < steps.size(); ++step)
    times[step] *= profile.kernelsMs[steps[step].kernel] / ofKernels[steps[step].kernel];
  return times;
}

std::string operatorOf(const std::string& origin) { return boost::trim_copy(origin.substr(0, origin.find('"'))); }

struct Module {
  double ms = 0;
  int calls = 0;
  std::pair<double, int> longest;
  std::map<std::string, Module> parts;
  std::map<std::string, Module> own;  ///< Its steps that are in no part, by operator.

  void add(double stepMs, int kernel) {
    ms += stepMs;
    ++calls;
    longest = std::max(longest, {stepMs, kernel});
  }

  LayerTime named(const std::string& name) const {
    if (!name.empty() && parts.size() == 1 && parts.begin()->second.calls == calls)
      return parts.begin()->second.named(name + '.' + parts.begin()->first);
    LayerTime layer{name, ms, calls, longest.second};
    for (const auto& [inner, part] : parts) layer.parts.push_back(part.named(inner));
    if (!parts.empty()) {
      for (const auto& [op, steps] : own) layer.parts.push_back(steps.named('(' + op + ')'));
    }
    std::ranges::stable_sort(layer.parts, std::greater(), &LayerTime::ms);
    return layer;
  }
};

}  // namespace

std::vector<std::string> layerPathOf(const std::string& origin, bool folded) {
  constexpr size_t kDeepest = 24;
  const size_t quote = origin.find('"');
  const std::string op = operatorOf(origin);
  std::string name = quote == std::string::npos ? "" : origin.substr(quote + 1, origin.rfind('"') - quote - 1);
  // PyTorch's exporter names a node after its modules and then its operator: /encoder/layer.0/dense/MatMul_1.
  if (const size_t slash = name.rfind('/');
      slash != std::string::npos && slash > 0 && name.compare(slash + 1, op.size(), op) == 0)
    name.resize(slash);
  std::vector<std::string> path;
  boost::split(path, name, boost::is_any_of("/."));
  std::erase(path, "");
  path.resize(std::min(path.size(), kDeepest));
  for (std::string& part : path) {
    if (folded && boost::all(part, boost::is_digit())) part = std::string(1, '*');
  }
  // An exporter that keeps no modules numbers its nodes: node_MatMul_127.
  if (const size_t bar = name.rfind('_'); folded && path.size() == 1 && name.starts_with("node_") && bar > 4 &&
                                          boost::all(name.substr(bar + 1), boost::is_digit()))
    return {name.substr(0, bar + 1) + '*'};
  return path.empty() ? std::vector{op.empty() ? "?" : op} : path;
}

LayerTime layerTimesOf(const ProfileRecord& profile, std::span<const StepRecord> steps, bool folded) {
  const std::vector<double> times = stepTimesOf(profile, steps);
  Module model;
  for (size_t step = 0; step < steps.size(); ++step) {
    Module* module = &model;
    module->add(times[step], steps[step].kernel);
    for (const std::string& part : layerPathOf(steps[step].origin, folded))
      (module = &module->parts[part])->add(times[step], steps[step].kernel);
    module->own[operatorOf(steps[step].origin)].add(times[step], steps[step].kernel);
  }
  return model.named("");
}

}  // namespace temper::jobs
