#include <fmt/ranges.h>

#include "app/cli/commands.h"
#include "app/cli/terminal_text.h"
#include "core/tuning/entry_calls.h"
#include "core/tuning/json.h"

namespace temper::cli {

Report perform(const GenerateOptions& options, const jobs::Control& control) {
  if (options.prompt.ids.empty() && options.prompt.length == 0)
    throw InputError("a prompt is needed. Give --prompt-ids 1,2,3, or --prompt-length N for a timing.");
  const jobs::Generation generation = jobs::generate(options.setup, options.prompt, control);
  const Model& model = *generation.model;
  Report report{.json = {{"ids", generation.ids},
                         {"precision", model.precision},
                         {"prompt_tokens", generation.promptTokens},
                         {"context", contextOf(model.plan)},
                         {"prefill_tokens_per_second", generation.prefillTokensPerSecond},
                         {"decode_tokens_per_second", orNull(generation.decodeTokensPerSecond)},
                         {"load_seconds", generation.loadSeconds},
                         {"weight_bytes", weightBytesOf(model.plan)},
                         {"cache_bytes", cacheBytesOf(model.plan)},
                         {"peak_rss_bytes", generation.peakRssBytes}}};
  describeModel(report, model.name, model.dimensions, model.seeded);
  noteFallbacks(report, model.plan.fallbackNodes, Timing::Measured);
  Table table({"Phase", ">Tokens",
               isSimulated(generation.machine.device) ? ">Tokens a second, simulated" : ">Tokens a second"});
  table.add({"Prefill", fmt::to_string(generation.promptTokens), rateText(generation.prefillTokensPerSecond)});
  table.add({"Decode", fmt::to_string(generation.ids.size() - 1), rateText(generation.decodeTokensPerSecond)});
  const std::string schedules = describeSchedules(report, generation.chosen.tunedKernels,
                                                  generation.chosen.pinnedKernels, std::ssize(model.plan.kernels));
  report.text = fmt::format(
      "{} in {} on {}\n\n{}\n\n{}\nLoaded in {}. The KV cache takes {} for {} tokens, and the peak memory was {}.\nIt "
      "ran {}\n",
      modelText(model.name, model.seeded), model.precision, describeMachine(report, generation.machine),
      fmt::join(generation.ids, ","), table.text(), timeText(generation.loadSeconds * 1e3),
      bytesText(cacheBytesOf(model.plan)), contextOf(model.plan), bytesText(generation.peakRssBytes), schedules);
  return report;
}

}  // namespace temper::cli
