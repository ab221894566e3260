#include "app/cli/baseline_report.h"

#include "app/cli/terminal_text.h"
#include "core/project/model_time.h"
#include "core/tuning/json.h"

namespace temper::cli {
namespace {

std::string errorText(const Deviation& deviation) {
  return deviation.largestError ? fmt::format("{:.3g}", *deviation.largestError) : "not finite";
}

std::string cosineText(const Deviation& deviation) {
  return deviation.cosine ? fmt::format("{:.6f}", *deviation.cosine) : "-";
}

std::string relativeErrorText(const Deviation& deviation) {
  return deviation.relativeError ? fmt::format("{:.3g}%", 100 * *deviation.relativeError) : "-";
}

std::string rooflineText(const Roofline& roofline) {
  std::string text = "Roofline: ";
  for (const auto& [precision, flops] : roofline.flopsPerSecond) {
    text += fmt::format("{}/s in {}, ", flopsText(flops), printable(precision));
  }
  return text + fmt::format("{}/s from memory\n", bytesText(static_cast<int64_t>(roofline.bytesPerSecond)));
}

}  // namespace

void addPrecisionCost(Report& report, const std::optional<PrecisionCost>& cost) {
  report.json["precision_cost"] = orNull(cost);
  if (!cost) return;
  if (!cost->failure.empty()) {
    report.text += fmt::format("\nThe cost of the precision is unknown: {}.\n", printable(cost->failure));
    return;
  }
  Table table({"Output", ">Relative error", ">Largest error", ">Cosine similarity", ">KL", ">Top-1 agreement"});
  for (const auto& [name, deviation, divergence] : cost->outputs) {
    table.add({name, relativeErrorText(deviation), errorText(deviation), cosineText(deviation),
               divergence ? fmt::format("{:.3g}", divergence->kl) : "-",
               divergence ? shareText(divergence->top1Agreement) : "-"});
  }
  const std::optional<Divergence> divergence = cost->overallDivergence();
  report.text += fmt::format(
      "\n{}Against FP32, on {}: {}\n", table.text(),
      !cost->realData()
          ? "generated inputs"
          : counted(cost->samples, "sample") + (cost->generatedText ? " of the model's own text" : " of your data") +
                (cost->heldOut ? ", in rows that the search did not see" : ""),
      divergence ? fmt::format("KL {:.3g}, top-1 agreement {}", divergence->kl, shareText(divergence->top1Agreement))
                 : "relative error " + relativeErrorText(cost->overall()));
  if (!cost->realData()) report.text += "That is no measure of accuracy, which needs real inputs from --data.\n";
}

void addReferences(Report& report, const std::optional<References>& references, std::span<const KernelResult> results) {
  const References known = references.value_or(References{.kernels = std::vector<ReferenceTimes>(results.size())});
  const ReferenceTimes whole = wholeModelTimes(known, results);
  report.json["roofline"] = orNull(known.roofline);
  report.json["roofline_ms"] = orNull(whole.rooflineMs);
  report.json["library"] = known.library.empty() ? nlohmann::json() : nlohmann::json(known.library);
  report.json["library_ms"] = orNull(whole.libraryMs);

  Table table({"Kernel", ">Best", ">" + printable(known.library.empty() ? "Library" : known.library), ">Speed-up",
               ">Roofline", ">Share of roofline"});
  const auto add = [&](const std::string& name, const Estimate& best, const ReferenceTimes& times) {
    const std::optional<double> bestMs = best.ms;
    table.add({name, timeText(bestMs), timeText(times.libraryMs),
               speedupText(speedupOf({times.libraryMs, times.libraryInterval}, best)), timeText(times.rooflineMs),
               times.rooflineMs && bestMs ? percentText(*times.rooflineMs, *bestMs) : "-"});
  };
  for (size_t kernel = 0; kernel < results.size(); ++kernel) {
    const KernelResult& result = results[kernel];
    const ReferenceTimes& times = known.kernels.at(kernel);
    report.json["kernels"][kernel].update(
        {{"library_ms", orNull(times.libraryMs)}, {"roofline_ms", orNull(times.rooflineMs)}});
    add(result.kernel.name, bestOf(result), times);
  }
  if (!known.roofline && known.library.empty()) return;
  add("All calls", modelEstimate(results, bestOf), whole);
  report.text += '\n' + table.text() + (known.roofline ? rooflineText(*known.roofline) : "");
}

}  // namespace temper::cli
