#include "app/gui/support/text.h"

#include <QDateTime>
#include <QFile>
#include <QLocale>
#include <QRegularExpression>
#include <QTextDocument>
#include <algorithm>
#include <cmath>

#include "app/jobs/tuning/manual_tuner.h"
#include "backends/targets.h"
#include "search/strategy.h"

namespace temper::gui {
namespace {

bool isSimulated(const Device& device) { return device.timing == Timing::Simulated; }

QString missing() { return QStringLiteral("–"); }

QString threeDigits(double value) {
  const int decimals = value >= 99.95 || value == 0 ? 0 : value >= 9.995 ? 1 : 2;
  return QLocale().toString(value, 'f', decimals);
}

/// `value` is in the first of the units, and each is a thousand times the one before.
QString scaled(double value, const QStringList& units) {
  int unit = 0;
  for (; value >= 999.5 && unit + 1 < units.size(); ++unit) value /= 1000;
  return threeDigits(value) + ' ' + units[unit];
}

}  // namespace

QString Text::milliseconds(std::optional<double> ms) {
  return ms ? scaled(*ms * 1e6, {tr("ns"), tr("µs"), tr("ms"), tr("s")}) : missing();
}

QString Text::elapsed(double seconds) {
  if (seconds < 9.5) return tr("%1 s").arg(QLocale().toString(seconds, 'f', 1));
  const long whole = std::lround(seconds);
  if (whole < 120) return tr("%1 s").arg(whole);
  if (whole < 3600) return tr("%1 min %2 s").arg(whole / 60).arg(whole % 60);
  return tr("%1 h %2 min").arg(whole / 3600).arg(whole / 60 % 60);
}

QString Text::bytes(std::optional<double> bytes) {
  return bytes ? scaled(*bytes, {tr("B"), tr("kB"), tr("MB"), tr("GB"), tr("TB")}) : missing();
}

QString Text::flops(double flops) {
  return scaled(flops, {tr("FLOP"), tr("kFLOP"), tr("MFLOP"), tr("GFLOP"), tr("TFLOP")});
}

QString Text::flopRate(double flops, std::optional<double> ms) {
  return flops > 0 && ms > 0 ? tr("%1/s").arg(Text::flops(flops / *ms * 1e3)) : missing();
}

QString Text::percent(std::optional<double> share) {
  return share ? tr("%1%").arg(QLocale().toString(*share * 100, 'f', 1)) : missing();
}

QString Text::speedup(const std::optional<Speedup>& speedup) {
  if (!speedup) return missing();
  return speedup->isWithinNoise() ? tr("no measurable gain") : tr("%1×").arg(threeDigits(speedup->ratio));
}

QString Text::interval(const std::optional<Speedup>& speedup) {
  if (!speedup || !speedup->interval) return {};
  return QString("%1–%2").arg(threeDigits(speedup->low()), threeDigits(speedup->high()));
}

QString Text::change(std::optional<double> before, std::optional<double> after) {
  if (!(before > 0) || !after) return missing();
  const double share = *after / *before - 1;
  return (std::abs(share) < 0.0005 ? "" : share < 0 ? "−" : "+") + percent(std::abs(share));
}

QString Text::number(double value) {
  return std::abs(value) >= 999.5 && std::abs(value) < 1e12 ? count(std::llround(value))
                                                            : QLocale().toString(value, 'g', 3);
}

QString Text::moment(const std::string& stamp) {
  return QLocale().toString(QDateTime::fromString(toQString(stamp), Qt::ISODate).toLocalTime(), QLocale::ShortFormat);
}

QString Text::count(int64_t count) { return QLocale().toString(static_cast<qlonglong>(count)); }

QString Text::threads(int count) { return tr("%Ln thread(s)", nullptr, count); }
QString Text::kernels(int count) { return tr("%Ln kernel(s)", nullptr, count); }
QString Text::calls(int count) { return tr("%Ln call(s)", nullptr, count); }
QString Text::trials(int64_t count) { return tr("%Ln trial(s)", nullptr, static_cast<int>(count)); }
QString Text::fallbackNodes(int count) { return tr("%Ln node(s) on the reference interpreter", nullptr, count); }

QString Text::seededWeights() { return tr("Seeded weights: the timings are the model's, but the outputs are not"); }

QString Text::of(std::optional<Family> family) {
  if (!family) return tr("Search space");
  switch (*family) {
    case Family::Contraction: return tr("Contraction");
    case Family::Attention: return tr("Attention");
    case Family::RowReduce: return tr("RowReduce");
    case Family::Map: return tr("Map");
    case Family::Fallback: break;
  }
  return tr("Fallback");
}

QString Text::of(RunStatus status) {
  switch (status) {
    case RunStatus::Running: return tr("running");
    case RunStatus::Stopped: return tr("stopped");
    case RunStatus::Done: return tr("done");
    case RunStatus::Failed: break;
  }
  return tr("failed");
}

QString Text::of(const Failed& failure) {
  const QString reason = toQString(failure.reason);
  switch (failure.kind) {
    case Failed::Kind::CompileFailed: return tr("Did not compile: %1").arg(reason);
    case Failed::Kind::WrongResult: return tr("Wrong result: %1").arg(reason);
    case Failed::Kind::Crashed: return tr("Crashed: %1").arg(reason);
    case Failed::Kind::TimedOut: break;
  }
  return tr("Timed out: %1").arg(reason);
}

QString Text::of(const KnobValue& value) {
  if (const auto* number = std::get_if<int64_t>(&value)) return QString::number(*number);
  return toQString(std::get<std::string>(value));
}

QString Text::of(const std::vector<Dimension>& dimensions) {
  QStringList parts;
  for (const Dimension& dimension : dimensions) {
    const QString pattern = dimension.assumed ? tr("%1 = %2 (assumed)") : tr("%1 = %2");
    parts << pattern.arg(toQString(dimension.name),
                         dimension.lowest ? tr("%1 to %2").arg(count(*dimension.lowest), count(dimension.value))
                                          : count(dimension.value));
  }
  return parts.join(tr(", "));
}

QString Text::tokenRate(double perSecond) {
  return tr("%1 tokens/s").arg(QLocale().toString(perSecond, 'f', perSecond < 100 ? 1 : 0));
}

QString Text::of(const PrecisionCost& cost) {
  if (!cost.failure.empty()) return tr("The cost of the precision is unknown: %1.").arg(toQString(cost.failure));
  const Deviation overall = cost.overall();
  const QString inputs = !cost.realData()     ? tr("generated inputs, which are no measure of accuracy")
                         : cost.generatedText ? tr("text of its own that the search did not see")
                         : cost.heldOut       ? tr("data that the search did not see")
                                              : tr("your data");
  if (!overall.largestError) return tr("Against FP32, on %1: an output is finite in only one of the two").arg(inputs);
  if (const std::optional<Divergence> divergence = cost.overallDivergence()) {
    return tr("Against FP32, on %1: KL %2, top-1 agreement %3")
        .arg(inputs, number(divergence->kl), percent(divergence->top1Agreement));
  }
  return tr("Against FP32, on %1: relative error %2, largest error %3")
      .arg(inputs, overall.relativeError ? tr("%1%").arg(number(100 * *overall.relativeError)) : missing(),
           number(*overall.largestError));
}

QString Text::precision(std::string_view name) {
  return name == kMixedPrecision ? tr("Mixed") : QString::fromUtf8(QByteArrayView(name)).toUpper();
}

QString Text::figureName(const std::string& name) {
  if (name == kKlFigure) return tr("KL");
  if (name == kErrorFigure) return tr("Relative error");
  if (name == kEnergyFigure) return tr("Energy");
  if (name == kPowerFigure) return tr("Power");
  if (name == kAreaFigure) return tr("Area");
  return name == kBytesFigure ? tr("Weights") : tr("Sum of kernels");
}

QString Text::figure(const std::string& name, double value) {
  if (name == kEnergyFigure) return scaled(value * 1e9, {tr("nJ"), tr("µJ"), tr("mJ"), tr("J"), tr("kJ")});
  if (name == kPowerFigure) return scaled(value * 1e3, {tr("mW"), tr("W"), tr("kW")});
  if (name == kAreaFigure) return scaled(value, {tr("mm²")});
  return name == kBytesFigure ? bytes(value) : name == kLatencyFigure ? milliseconds(value) : number(value);
}

QString Text::of(std::span<const GainStep> steps) {
  const std::array forms{tr("As given %1"), tr("Fusion %1"), tr("Precision %1"), tr("Schedules %1")};
  QStringList parts;
  for (const GainStep* before = nullptr; const GainStep& step : steps) {
    parts << forms.at(static_cast<size_t>(step.kind)).arg(milliseconds(step.ms));
    if (before) parts.back() += " (" + speedup(Speedup{before->ms / step.ms}) + ')';
    before = &step;
  }
  return parts.join("  →  ");
}

QString Text::sentence(const QString& message) { return withControls(message.left(1).toUpper() + message.mid(1)); }

QString Text::kernelNote(const std::string& note) {
  static const QRegularExpression percentage(R"(\d+(?=%))");
  QString pattern = toQString(note);
  const QString figure = percentage.match(pattern).captured();
  const QString translated = declared(pattern.replace(percentage, "%1").toStdString());
  return sentence(figure.isEmpty() ? translated : translated.arg(figure));
}

QString Text::withControls(const QString& message) {
  const std::map<QString, QString> controls{{"dim", tr("File → Dimensions")},
                                            {"context", tr("the context in File → Dimensions")},
                                            {"cache-bits", tr("cache_bits in File → Dimensions")},
                                            {"data", tr("File → Sample Data")},
                                            {"precision", tr("the toolbar's precision")},
                                            {"target", tr("the toolbar's target")},
                                            {"threads", tr("the toolbar's threads")},
                                            {"cores", tr("the toolbar's cores")},
                                            {"worker", tr("Run → Workers")},
                                            {"train", tr("Run → Training and Sparsity")},
                                            {"fusion", tr("Run → Tune with Fusion")},
                                            {"project", tr("File → Open Project")},
                                            {"objective", tr("the objective")},
                                            {"max-kl", tr("a limit on KL")},
                                            {"max-error", tr("a limit on the relative error")},
                                            {"kernel", tr("“What” in the export's dialog")},
                                            {"out", tr("folder for outputs")},
                                            {"steps", tr("“Steps”")},
                                            {"tokens", tr("“New tokens”")},
                                            {"force", tr("“Overwrite existing files”")}};
  // What stands in quotes is a user's name for something, or a command for a terminal.
  static const QRegularExpression flag(R"("[^"\n]*"|`[^`\n]*`|(?<= )--([a-z-]+)(?: (?:NAME=)?N\b)?)"
                                       R"((?: (\d+|[a-z]+\d+|mixed|cpu|cuda(?::\w+)?))?(?=[ ,.]|$))");
  QString result;
  qsizetype done = 0;
  for (const QRegularExpressionMatch& match : flag.globalMatch(message)) {
    if (!controls.contains(match.captured(1))) continue;
    const QString& control = controls.at(match.captured(1));
    result += message.mid(done, match.capturedStart() - done) +
              (match.hasCaptured(2) ? tr("%1 as %2").arg(match.captured(2), control) : control);
    done = match.capturedEnd();
  }
  return result + message.mid(done);
}

QString Text::joined(QStringList parts) {
  parts.removeAll(QString());
  return parts.join("  ·  ");
}

QString Text::declared(const std::string& text) { return QCoreApplication::translate("Engine", text.c_str()); }

QString Text::target(const TargetName& name) { return toQString(name.shortText()); }

QString Text::schedules(ScheduleSet set) {
  switch (set) {
    case ScheduleSet::Best: return tr("best schedules");
    case ScheduleSet::Default: return tr("default schedules");
    case ScheduleSet::VendorLike: return tr("vendor-like schedules");
  }
  return {};
}

QString Text::move(Move move) {
  switch (move) {
    case Move::Default: return tr("default");
    case Move::Hint: return tr("hint");
    case Move::Random: return tr("random");
    case Move::Step: return tr("step");
    case Move::Repair: return tr("repair");
    case Move::Breed: return tr("breed");
    case Move::Evolve: return tr("evolve");
    case Move::Manual: return tr("by hand");
    case Move::Sweep: return tr("sweep");
  }
  return {};
}

QString Text::stall(const std::string& cause) {
  const std::map<std::string, QString> sentences{{"vector", tr("The arrays wait while the vector unit works")},
                                                 {"load", tr("The arrays wait while a tile is loaded")},
                                                 {"store", tr("The arrays wait while a tile is stored")},
                                                 {"sync", tr("The core waits for another")},
                                                 {"launch", tr("The kernel is being launched")},
                                                 {"idle", tr("The core is done, and another is not")}};
  return sentences.contains(cause) ? sentences.at(cause) : toQString(cause);
}

QString Text::strategy(const std::string& name) {
  if (name == jobs::kByHand) return tr("By hand");
  // A project from a newer Temper may name a strategy that this one lacks.
  const auto kind = std::ranges::find(strategyKinds(), name, &StrategyKind::name);
  return kind == strategyKinds().end() ? toQString(name) : declared(kind->title);
}

QString Text::unit(const std::string& name) {
  const std::map<std::string, QString> words{{"matrix", tr("Matrix")},
                                             {"vector", tr("Vector")},
                                             {"load", tr("Load")},
                                             {"store", tr("Store")},
                                             {"sync", tr("Sync")},
                                             {"launch", tr("Launch")},
                                             {"idle", tr("Idle")},
                                             {"prefetch", tr("Prefetch")},
                                             {"arrays", tr("Arrays")},
                                             {"scratchpad", tr("Scratchpad")},
                                             {"interconnect", tr("Links")},
                                             {"link", tr("Link")},
                                             {"links", tr("Die links")},
                                             {"l2", "L2"},
                                             {"dram", "DRAM"},
                                             {"static", tr("Static")}};
  const size_t space = std::min(name.find(' '), name.size());
  const auto word = words.find(name.substr(0, space));
  return word == words.end() ? toQString(name) : word->second + toQString(name.substr(space));
}

QString Text::runName(const RunRecord& run) {
  if (!run.name.empty()) return toQString(run.name);
  QStringList parts{tr("Run %1").arg(run.id), strategy(run.settings.strategy)};
  for (const std::string& option : changedOptions(run.settings)) parts << toQString(option);
  return parts.join(", ");
}

QString Text::of(const Machine& machine) {
  if (isSimulated(machine.device) && machine.device.threads == 0) return tr("simulated");
  if (isSimulated(machine.device)) {
    const QString chip = toQString(machine.device.name).remove(QRegularExpression("^simulated "));
    return tr("%1, %Ln core(s)", nullptr, machine.device.threads).arg(tr("simulated %1").arg(chip));
  }
  if (machine.device.threads == 0) return toQString(machine.target.text() + ", " + machine.device.name);
  return tr("%1, %2").arg(toQString(machine.target.text()), threads(machine.device.threads));
}

QString Text::userKernel() {
  return tr("Temper has only the times of this kernel. The Tuning and Trials tabs show them.");
}

QString Text::timing(const Device& device) { return isSimulated(device) ? tr("simulated") : QString(); }

QString Text::withTiming(const QString& label, const Device& device) {
  return isSimulated(device) ? tr("%1, simulated").arg(label) : label;
}

QString Text::timeSource(const Machine& machine) { return isSimulated(machine.device) ? tr("simulated") : of(machine); }

QString Text::status(const RunRecord& run) {
  return run.status == RunStatus::Done && isSimulated(run.machine.device) ? tr("simulated") : of(run.status);
}

QString Text::latencySource(const RunRecord& run) {
  const bool simulated = isSimulated(run.machine.device);
  if (!run.confirmation) return simulated ? tr("simulated") : tr("estimated");
  if (!run.confirmation->verified) return simulated ? tr("simulated, not verified") : tr("not verified");
  return simulated ? tr("simulated, verified") : tr("measured, verified");
}

QString Text::checkedTime(std::optional<double> ms, const Device& device) {
  return (isSimulated(device) ? tr("%1, simulated") : tr("%1, checked")).arg(milliseconds(ms));
}

std::optional<double> numberIn(const QString& text) {
  for (QLocale locale : {QLocale::c(), QLocale()}) {
    // "1,024" would be a thousand in one country and one in the next.
    locale.setNumberOptions(QLocale::RejectGroupSeparator);
    bool read = false;
    if (const double value = locale.toDouble(text.trimmed(), &read); read && std::isfinite(value)) return value;
  }
  return std::nullopt;
}

QString plainToolTip(const QString& text) {
  return "<qt>" + Qt::convertFromPlainText(text, Qt::WhiteSpaceNormal) + "</qt>";
}

QString toQString(const std::string& text) { return QString::fromStdString(text); }

QString toQString(const std::filesystem::path& path) { return QFile::decodeName(path.c_str()); }

std::filesystem::path toPath(const QString& path) { return QFile::encodeName(path).toStdString(); }

TargetName toTargetName(const QVariant& itemData) { return toPath(itemData.toString()).string(); }

}  // namespace temper::gui
