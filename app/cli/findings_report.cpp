#include "app/cli/findings_report.h"

#include <boost/algorithm/string.hpp>

#include "app/cli/terminal_text.h"
#include "app/jobs/findings/findings.h"
#include "app/jobs/findings/layer_times.h"

namespace temper::cli {
namespace {

using nlohmann::json;

json jsonOfLayers(const jobs::LayerTime& layer) {
  json parts = json::array();
  for (const jobs::LayerTime& part : layer.parts)
    parts.push_back({{"name", part.name}, {"ms", part.ms}, {"calls", part.calls}, {"layers", jsonOfLayers(part)}});
  return parts;
}

void addLayerRows(Table& table, const jobs::LayerTime& layer, double passMs, size_t depth) {
  constexpr double kLeastShown = 0.01;
  for (const jobs::LayerTime& part : layer.parts) {
    if (part.ms < kLeastShown * passMs) continue;
    table.add({std::string(2 * depth, ' ') + part.name, fmt::to_string(part.calls), timeText(part.ms),
               percentText(part.ms, passMs)});
    addLayerRows(table, part, passMs, depth + 1);
  }
}

std::string quantityText(const jobs::Quantity& quantity) {
  using enum jobs::Quantity::Unit;
  switch (quantity.unit) {
    case Milliseconds: return timeText(quantity.value);
    case Bytes: return bytesText(static_cast<int64_t>(quantity.value));
    case Share: return percentText(quantity.value, 1);
    case Count: return fmt::format("{:.0f}", quantity.value);
    case Number: return fmt::format("{:.3g}", quantity.value);
    default: return quantity.text;
  }
}

std::string shellWord(const std::string& word) {
  const bool plain =
      !word.empty() && boost::all(word, boost::is_alnum(std::locale::classic()) || boost::is_any_of("_-+=:,./%"));
  return plain ? word : '\'' + boost::replace_all_copy(word, "'", R"('\'')") + '\'';
}

std::string commandFor(jobs::NextStep next, const std::string& kernel, const Handover& handover,
                       const ModelRecord& model) {
  using enum jobs::NextStep;
  const auto command = [&](const std::string& name, std::string_view without = "--kernel") {
    std::string text = "temper " + name;
    for (const auto& [option, value] : handover.at(name)) {
      if (option != without) text += (option.empty() ? " " : ' ' + option + ' ') + shellWord(value);
    }
    return printable(text);
  };
  const std::string ofKernel = " --kernel " + shellWord(kernel);
  switch (next) {
    case TuneKernel: return command("tune") + ofKernel;
    case EditSchedule: return command("explain") + ofKernel;
    case LowerPrecision:
      return command("tune", "--precision") + " --precision mixed" +
             (model.data || model.decoder ? "" : " --data SAMPLES");
    case SearchFusion: return command("tune") + " --fusion";
    case ShowGraph: return command("inspect");
    case EditNpu: return "temper explore --help";
    default: return command("pin") + ofKernel + " --remove";
  }
}

}  // namespace

void addLayerTimes(Report& report, const Project& project, const ProfileRecord& profile) {
  const std::vector<StepRecord> steps = project.steps(profile.model);
  report.json["layers"] = jsonOfLayers(jobs::layerTimesOf(profile, steps, false));
  if (steps.size() < 2) return;
  Table table({"Layer", ">Calls", ">Total", ">Share"});
  addLayerRows(table, jobs::layerTimesOf(profile, steps, true), profile.latencyMs, 0);
  report.text += table.text() + '\n';
}

void addFindings(Report& report, const Project& project, const ProfileRecord& profile, const Handover& handover) {
  constexpr size_t kMostShown = 8;
  const ModelRecord model = project.model(profile.model);
  const std::vector<jobs::KernelEvidence> kernels = jobs::evidenceOf(project, profile);
  json& all = report.json["findings"] = json::array();
  for (const jobs::Finding& finding : jobs::findingsOf(kernels, profile.latencyMs)) {
    const std::string& kernel = kernels[finding.kernel].kernel.name;
    const std::string evidence = textOf(finding.evidence, quantityText);
    all.push_back({{"kernel", kernel},
                   {"layers", finding.layers},
                   {"cause", jobs::kCauseNames.at(static_cast<size_t>(finding.cause))},
                   {"stake_ms", finding.stakeMs},
                   {"evidence", evidence},
                   {"next", jobs::kNextStepNames.at(static_cast<size_t>(finding.next))}});
    if (all.size() > kMostShown) continue;
    report.text += fmt::format("{}\n{} ({}), {} of the pass\n  {} Up to {} at stake.\n  Next: {}\n",
                               all.size() == 1 ? "\nFindings\n" : "", kernel, finding.layers,
                               percentText(kernels[finding.kernel].ms, profile.latencyMs), evidence,
                               timeText(finding.stakeMs), commandFor(finding.next, kernel, handover, model));
  }
  if (all.size() > kMostShown) report.text += fmt::format("\n--json has {} more.\n", all.size() - kMostShown);
}

}  // namespace temper::cli
