#include "app/cli/commands.h"
#include "app/cli/text.h"
#include "app/jobs/explain.h"
#include "core/tuning/json.h"

namespace temper::cli {
namespace {

using nlohmann::json;

json describe(const jobs::Explained& explained) {
  const Explanation& code = explained.code;
  json knobs = json::array();
  for (const Knob& knob : explained.knobs) {
    json values = json::array();
    for (const KnobValue& value : knob.values) std::visit([&](const auto& held) { values.push_back(held); }, value);
    knobs.push_back({{"name", knob.name}, {"values", values}, {"help", knob.help}});
  }
  return {{"name", explained.kernel},
          {"schedule", explained.schedule},
          {"tuned_on", orNull(explained.tunedOn)},
          {"knobs", knobs},
          {"blocks", code.blocks},
          {"threads", code.threads},
          {"registers", code.registers},
          {"spilled_bytes", code.spilledBytes},
          {"shared_bytes", code.sharedBytes},
          {"source", code.wholeSource},
          {"assembly", code.assembly}};
}

std::string knobTable(const jobs::Explained& explained) {
  Table table({"Knob", ">Value", "Choices", "Meaning"});
  for (const Knob& knob : explained.knobs) {
    std::vector<std::string> choices;
    for (const KnobValue& value : knob.values) choices.push_back(textOf(value));
    table.add(
        {knob.name, textOf(explained.schedule.at(knob.name)), fmt::to_string(fmt::join(choices, " ")), knob.help});
  }
  return table.text();
}

}  // namespace

Report explain(const Arguments& arguments, const jobs::Control& control) {
  control.report({});
  const Model model = jobs::load(arguments.setup);
  std::span<const PlannedKernel> kernels = model.plan.kernels;
  if (!arguments.kernel.empty()) kernels = {&jobs::kernelNamed(model, arguments.kernel), 1};
  if (kernels.size() != 1 && (!arguments.knobs.empty() || !arguments.print.empty())) {
    throw InputError("{} has {}, so --knob and --print need --kernel NAME. Without them, it lists the kernels.",
                     model.name, counted(std::ssize(kernels), "kernel"));
  }

  Report report{.json = {{"kernels", json::array()}}};
  describeModel(report, model.name, model.dimensions);
  Table table({"Kernel", ">Blocks", ">Threads", ">Registers", ">Spilled", ">Shared memory", "Schedule"});
  jobs::Explained last;
  for (const PlannedKernel& planned : kernels) {
    if (control.stop.stop_requested()) throw Interrupted();
    if (planned.kernel.family == Family::Fallback && kernels.size() > 1) continue;
    last = jobs::explain(arguments.setup, planned, arguments.knobs);
    if (last.whyIllegal)
      throw InputError("{} cannot have {}: {}.", last.kernel, textOf(last.schedule), *last.whyIllegal);
    report.json["kernels"].push_back(describe(last));
    table.add({last.kernel, fmt::to_string(last.code.blocks), fmt::to_string(last.code.threads),
               fmt::to_string(last.code.registers), bytesText(last.code.spilledBytes), bytesText(last.code.sharedBytes),
               (last.tunedOn ? "best on " + *last.tunedOn : "default") + (arguments.knobs.empty() ? "" : ", changed")});
  }
  report.text = fmt::format("{} compiled for {}, and not run\n\n{}", printable(model.name),
                            describeMachine(report, {arguments.setup.target, last.device}), table.text());
  if (kernels.size() == 1) report.text += fmt::format("\n{}\n{}", knobTable(last), last.code.source);
  if (!arguments.print.empty()) report.text = arguments.print == "source" ? last.code.wholeSource : last.code.assembly;
  return report;
}

}  // namespace temper::cli
