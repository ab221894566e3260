#include "app/cli/comparisons.h"

#include "app/cli/text.h"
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

std::string rooflineText(const Roofline& roofline) {
  std::string text = "Roofline: ";
  for (const auto& [precision, flops] : roofline.flopsPerSecond) {
    text += fmt::format("{}/s in {}, ", flopsText(flops), printable(precision));
  }
  return text + fmt::format("{}/s from memory\n", bytesText(static_cast<int64_t>(roofline.bytesPerSecond)));
}

}  // namespace

void addPrecisionCost(Report& report, const std::optional<PrecisionCost>& cost, std::string_view inputs) {
  report.json["precision_cost"] = orNull(cost);
  if (!cost) return;
  if (!cost->failure.empty()) {
    report.text += fmt::format("\nThe cost of the precision is unknown, as the model did not run in FP32: {}\n",
                               printable(cost->failure));
    return;
  }
  Table table({"Output", ">Largest error", ">Cosine similarity"});
  for (const auto& [name, deviation] : cost->outputs) table.add({name, errorText(deviation), cosineText(deviation)});
  const Deviation overall = cost->overall();
  report.text += fmt::format("\n{}Against FP32, on {}: largest error {}, cosine similarity {}\n", table.text(), inputs,
                             errorText(overall), cosineText(overall));
}

void addReferences(Report& report, const std::optional<References>& references, std::span<const KernelResult> results) {
  const References known = references.value_or(References{.kernels = std::vector<ReferenceTimes>(results.size())});
  const ReferenceTimes whole = wholeModelTimes(known, results);
  report.json["roofline"] = orNull(known.roofline);
  report.json["roofline_ms"] = orNull(whole.rooflineMs);
  report.json["library"] = known.library.empty() ? nlohmann::json() : nlohmann::json(known.library);
  report.json["library_ms"] = orNull(whole.libraryMs);

  Table table({"Kernel", ">Best", ">" + printable(known.library.empty() ? "Library" : known.library), ">Speed-up",
               ">Roofline", ">Reached"});
  const auto add = [&](const std::string& name, std::optional<double> bestMs, const ReferenceTimes& times) {
    table.add({name, timeText(bestMs), timeText(times.libraryMs), speedUpText(times.libraryMs, bestMs),
               timeText(times.rooflineMs), times.rooflineMs && bestMs ? percentText(*times.rooflineMs, *bestMs) : "-"});
  };
  for (size_t kernel = 0; kernel < results.size(); ++kernel) {
    const KernelResult& result = results[kernel];
    const ReferenceTimes& times = known.kernels.at(kernel);
    report.json["kernels"][kernel].update(
        {{"library_ms", orNull(times.libraryMs)}, {"roofline_ms", orNull(times.rooflineMs)}});
    add(result.kernel.name, result.bestMs, times);
  }
  if (!known.roofline && known.library.empty()) return;
  add("All calls", modelTime(results, &KernelResult::bestMs), whole);
  report.text += '\n' + table.text() + (known.roofline ? rooflineText(*known.roofline) : "");
}

}  // namespace temper::cli
