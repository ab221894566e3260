#include <fmt/ranges.h>

#include <boost/property_tree/detail/xml_parser_utils.hpp>
#include <cmath>

#include "app/jobs/study/study_files.h"

namespace temper::jobs {
namespace {

/// Okabe and Ito's, which colour-blind readers tell apart.
constexpr std::array kColors{"#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#999999"};

constexpr const char* kPage = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>Portability study {id}</title>
<style>
body {{ font: 15px/1.45 system-ui, sans-serif; color: #1c1e21; background: #fff; max-width: 1100px; margin: 2em auto; padding: 0 1em; }}
table {{ border-collapse: collapse; font-size: 13px; margin: 1em 0; }}
th, td {{ padding: 3px 9px; text-align: left; border-bottom: 1px solid #e3e5e8; }}
.n {{ text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }}
svg {{ max-width: 100%; height: auto; font-size: 12px; }}
</style>
<h1>Portability study {id}</h1>
<p>Begun {created}, and written by Temper {version}. Each cell was tuned with {strategy}, seed {seed}, for {budget}.{unfinished}
<ul>{devices}</ul>
<h2>Share of the roofline</h2>
<p>The roofline's time over the tuned time. A row's portability is the harmonic mean of its shares.</p>
{shares}
<h2>Speed-up over the default schedules</h2>
<p>With their 95% confidence intervals, where they were measured.</p>
{speedUps}
<h2>Every cell</h2>
<p>The library's time is that of its products alone, with Temper's other kernels added. The error is against the float64
reference. JIT is the time to generate, compile and load the kernels, and AOT the time to load them once compiled.</p>
{cells}
<h2>Another target's schedules</h2>
{transfers}
</html>
)";

std::string escaped(const std::string& text) { return boost::property_tree::xml_parser::encode_char_entities(text); }

std::string figure(std::optional<double> value) {
  return !value ? "–" : std::abs(*value) >= 1000 ? fmt::format("{:.0f}", *value) : fmt::format("{:.3g}", *value);
}

std::string percent(std::optional<double> share) { return share ? fmt::format("{:.1f}%", 100 * *share) : "–"; }

/// The columns from `firstFigure` on are aligned to the right, but for the last.
std::string tableOf(const std::vector<std::vector<std::string>>& rows, size_t firstFigure) {
  std::string text = "<table>\n";
  for (const std::vector<std::string>& row : rows) {
    text += "<tr>";
    for (size_t column = 0; column < row.size(); ++column) {
      text += fmt::format("<{0}{1}>{2}</{0}>", &row == rows.data() ? "th" : "td",
                          column >= firstFigure && column + 1 < row.size() ? " class=\"n\"" : "", escaped(row[column]));
    }
    text += "</tr>\n";
  }
  return text + "</table>";
}

/// For each row, a bar for each target. A line marks 1.
std::string barsOf(const StudyRecord& study, const std::string& label,
                   std::optional<double> (*valueOf)(const CellFigures&), std::string (*textOf)(const CellFigures&),
                   std::string_view one) {
  constexpr int kLeft = 190;
  constexpr int kLength = 640;
  constexpr int kBar = 17;
  constexpr int kHeading = 26;
  const auto valueIn = [&](const StudyCell& cell) { return cell.figures ? valueOf(*cell.figures) : std::nullopt; };
  double largest = 1;
  for (const StudyRow& row : study.rows) {
    for (const StudyCell& cell : row.cells) largest = std::max(largest, valueIn(cell).value_or(0));
  }
  std::string marks;
  int y = 0;
  for (const StudyRow& row : study.rows) {
    y += kHeading;
    marks += fmt::format("<text y=\"{}\" font-weight=\"bold\">{}</text>\n", y - 5,
                         escaped(titleOf(row)) + (row.seeded() ? " (seeded weights)" : ""));
    for (size_t target = 0; target < row.cells.size(); ++target, y += kBar) {
      const std::optional<double> value = valueIn(row.cells[target]);
      const double length = kLength * value.value_or(0) / largest;
      marks += fmt::format(
          R"(<text x="{}" y="{}" text-anchor="end">{}</text><rect x="{}" y="{}" width="{:.1f}" height="{}" fill="{}"/><text x="{:.1f}" y="{}">{}</text>)"
          "\n",
          kLeft - 8, y + 12, escaped(targetOf(study, target)), kLeft, y + 1, length, kBar - 2,
          kColors[target % kColors.size()], kLeft + length + 6, y + 12,
          value ? textOf(row.cells[target].figures.value()) : "–");
    }
  }
  return fmt::format(
      "<svg role=\"img\" aria-label=\"{0}\" width=\"{1}\" height=\"{2}\" viewBox=\"0 0 {1} {2}\">\n"
      "<line x1=\"{3:.1f}\" x2=\"{3:.1f}\" y1=\"16\" y2=\"{2}\" stroke=\"#888\" stroke-dasharray=\"3\"/>"
      "<text x=\"{3:.1f}\" y=\"12\" text-anchor=\"middle\" fill=\"#666\">{4}</text>\n{5}</svg>",
      label, kLeft + kLength + 230, y + 4, kLeft + kLength / largest, one, marks);
}

std::string cellsOf(const StudyRecord& study) {
  std::vector<std::vector<std::string>> rows{{"Workload", "Target", "Library (ms)", "Default (ms)", "Tuned (ms)",
                                              "Of the roofline", "Largest error", "Cosine", "JIT (ms)", "AOT (ms)",
                                              "Portability", ""}};
  for (const StudyRow& row : study.rows) {
    for (size_t target = 0; target < row.cells.size(); ++target) {
      const StudyCell& cell = row.cells[target];
      std::vector<std::string>& line =
          rows.emplace_back(std::vector{target == 0 ? titleOf(row) : "", targetOf(study, target)});
      if (const std::optional<CellFigures>& figures = cell.figures) {
        line.insert(line.end(),
                    {figure(figures->libraryMs), figure(figures->defaultMs),
                     keptDefaults(*figures) ? "default kept" : figure(figures->tunedMs),
                     percent(figures->rooflineShare()), figure(figures->error.largestError),
                     figures->error.cosine ? fmt::format("{:.6f}", *figures->error.cosine) : "–",
                     figure(figures->jitMs), figure(figures->aotMs), target == 0 ? percent(row.portability()) : ""});
      }
      line.resize(rows.front().size());
      line.back() = cell.status() == CellStatus::Pending ? "not measured yet" : cell.message;
    }
  }
  return tableOf(rows, 2);
}

std::string transfersOf(const StudyRecord& study) {
  std::vector<std::vector<std::string>> rows{{"Workload", "On", "Schedules from", "Slower by", "Kernels adapted", ""}};
  for (const StudyRow& row : study.rows) {
    for (size_t target = 0; target < row.cells.size(); ++target) {
      for (const Transfer& transfer : row.cells[target].transfers.value_or(std::vector<Transfer>())) {
        rows.push_back({titleOf(row), targetOf(study, target), targetOf(study, transfer.from), percent(transfer.loss),
                        fmt::to_string(transfer.adapted), transfer.message});
      }
    }
  }
  if (rows.size() == 1) return "<p>No two targets of one kind have been measured.</p>";
  return "<p>A schedule that is illegal on the target is adapted to the nearest legal one.</p>\n" + tableOf(rows, 3);
}

std::string devicesOf(const StudyRecord& study) {
  std::string text;
  for (size_t target = 0; target < study.plan.targets.size(); ++target) {
    const auto row =
        std::ranges::find_if(study.rows, [&](const StudyRow& each) { return each.cells[target].figures.has_value(); });
    if (row == study.rows.end()) continue;
    const CellFigures& figures = *row->cells[target].figures;
    const Device& device = figures.machine.device;
    text += "<li>" + escaped(fmt::format("{}: {}, {}{}{}", targetOf(study, target), device.name, device.isa,
                                         device.threads > 0
                                             ? fmt::format(", {} {}", device.threads,
                                                           device.timing == Timing::Simulated ? "core(s)" : "thread(s)")
                                             : "",
                                         figures.library.empty() ? "" : ", beside " + figures.library));
  }
  return text;
}

std::string budgetText(const Budget& budget) {
  std::vector<std::string> limits;
  if (budget.trials) limits.push_back(fmt::format("{} trials", *budget.trials));
  if (budget.seconds) limits.push_back(fmt::format("{} s", *budget.seconds));
  if (budget.converge) limits.push_back(fmt::format("{} trials without a gain", *budget.converge));
  return limits.empty() ? "the default budget" : fmt::to_string(fmt::join(limits, " or "));
}

}  // namespace

std::string htmlOf(const StudyRecord& study) {
  using fmt::arg;
  const SearchSettings& search = study.plan.search;
  const auto shareOf = [](const CellFigures& figures) { return figures.rooflineShare(); };
  const auto shareText = [](const CellFigures& figures) { return percent(figures.rooflineShare()); };
  const auto ratioOf = [](const CellFigures& figures) {
    const std::optional<Speedup> speedup = figures.speedup();
    return speedup ? std::optional(speedup->ratio) : std::nullopt;
  };
  const auto ratioText = [](const CellFigures& figures) { return textOf(figures.speedup().value()); };
  return fmt::format(kPage, arg("id", study.id), arg("created", escaped(study.created)), arg("version", TEMPER_VERSION),
                     arg("strategy", escaped(search.strategy)), arg("seed", search.seed),
                     arg("budget", budgetText(search.budget)),
                     arg("unfinished", study.finished() ? "" : " <strong>It is not finished.</strong>"),
                     arg("devices", devicesOf(study)),
                     arg("shares", barsOf(study, "Share of the roofline", shareOf, shareText, percent(1))),
                     arg("speedUps", barsOf(study, "Speed-up over the default schedules", ratioOf, ratioText, "1.00×")),
                     arg("cells", cellsOf(study)), arg("transfers", transfersOf(study)));
}

}  // namespace temper::jobs
