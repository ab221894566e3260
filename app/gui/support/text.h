#pragma once

#include <QCoreApplication>
#include <QVariant>
#include <filesystem>

#include "core/project/records.h"

namespace temper::gui {

/// Values as the window writes them: three significant digits and a unit that scales. A missing value is a dash.
class Text {
  Q_DECLARE_TR_FUNCTIONS(Text)

public:
  static QString milliseconds(std::optional<double> ms);
  /// "42 s" or "3 min 5 s".
  static QString elapsed(double seconds);
  static QString bytes(std::optional<double> bytes);
  static QString flops(double flops);
  static QString flopRate(double flops, std::optional<double> ms);
  static QString percent(std::optional<double> share);
  /// "1.25×", or "no measurable gain".
  static QString speedup(const std::optional<Speedup>& speedup);
  /// "1.21–1.30". Empty if it has none.
  static QString interval(const std::optional<Speedup>& speedup);
  /// "−12.5%"
  static QString change(std::optional<double> before, std::optional<double> after);
  /// With three significant digits.
  static QString number(double value);
  /// An ISO 8601 time, as the user writes one.
  static QString moment(const std::string& stamp);
  static QString count(int64_t count);

  static QString threads(int count);
  static QString kernels(int count);
  static QString calls(int count);
  static QString trials(int64_t count);
  static QString fallbackNodes(int count);
  static QString seededWeights();
  static QString userKernel();

  /// A kernel with none is a recorded space, or a model's plans.
  static QString of(std::optional<Family> family);
  static QString of(RunStatus status);
  static QString of(const Failed& failure);
  static QString of(const KnobValue& value);
  /// "batch = 1, sequence = 128 (assumed)"
  static QString of(const std::vector<Dimension>& dimensions);
  static QString tokenRate(double perSecond);
  /// A sentence.
  static QString of(const PrecisionCost& cost);
  /// "BF16"
  static QString precision(std::string_view name);
  /// Of a trial's figure, or of a goal's objective.
  static QString figureName(const std::string& name);
  static QString figure(const std::string& name, double value);
  /// "As given 137 ms → precision 76.3 ms (1.80×)"
  static QString of(std::span<const GainStep> steps);
  /// An engine's message, naming the window's controls in place of the command line's options.
  static QString withControls(const QString& message);
  /// The same, with a capital.
  static QString sentence(const QString& message);
  /// What a run has stored about a kernel's result, which is in English.
  static QString kernelNote(const std::string& note);
  /// Those that are not empty, with dots between them.
  static QString joined(QStringList parts);
  /// A title or a sentence of help that a strategy or a target declares. translations/engine_*.ts has them all.
  static QString declared(const std::string& text);
  /// Without the folder of an NPU's file.
  static QString target(const TargetName& name);
  static QString schedules(ScheduleSet set);
  static QString move(Move move);
  /// What the arrays are waiting for.
  static QString stall(const std::string& cause);
  static QString strategy(const std::string& name);
  /// A unit of an NPU, with any core's number, or another cause of a stall.
  static QString unit(const std::string& name);
  /// The user's, or else its number and strategy.
  static QString runName(const RunRecord& run);
  /// "cpu, 2 threads"
  static QString of(const Machine& machine);

  /// These say where a time comes from, and are the window's only test for simulated timing.
  /// "simulated", or nothing for a measured time.
  static QString timing(const Device& device);
  /// "Kernel, simulated", or the label alone.
  static QString withTiming(const QString& label, const Device& device);
  /// "simulated", or the machine that measured.
  static QString timeSource(const Machine& machine);
  /// A run's status, with "simulated" in place of "done" where it applies.
  static QString status(const RunRecord& run);
  /// "estimated" during the search, and later such as "measured, verified".
  static QString latencySource(const RunRecord& run);
  /// The time of a schedule that was tried by hand: "1.20 ms, checked".
  static QString checkedTime(std::optional<double> ms, const Device& device);
};

/// As a user types one, with a point or the locale's decimal sign. Nothing if it is not a finite number.
std::optional<double> numberIn(const QString& text);

/// A tooltip that shows the text as it is, even if it looks like markup.
QString plainToolTip(const QString& text);

/// Likewise for a menu or a button, where & would mark a key.
inline QString menuText(QString text) { return text.replace('&', "&&"); }

QString toQString(const std::string& text);
QString toQString(const std::filesystem::path& path);
std::filesystem::path toPath(const QString& path);
/// A list of targets keeps each one's name as its item's data.
TargetName toTargetName(const QVariant& itemData);

}  // namespace temper::gui
