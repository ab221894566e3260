#pragma once

#include "app/gui/models/convergence.h"
#include "app/gui/state/workspace.h"
#include "app/gui/widgets/plot.h"

namespace temper::gui {

/// A run's trials as dots, with the best so far, the default, the library, the roofline and any baseline as lines.
/// Trials that failed, or that are too slow for the scale, are marked along the top. Pointing at a trial describes it,
/// and a click selects it.
class ConvergencePlot : public Plot {
  Q_OBJECT

public:
  enum class Scope : uint8_t { Model, SelectedKernel };

  ConvergencePlot(Workspace& workspace, Scope scope);

  /// Along the run's clock, rather than by trial.
  void setByTime(bool byTime);

  const Convergence& convergence() const { return convergence_; }
  /// The time of what a finished run chose, which is not its fastest trial if that was luck.
  std::optional<double> keptMs() const;
  /// The legend's text for each reference line that is drawn.
  QStringList referenceLabels() const;
  /// Where along the axis a mark lies.
  double placeOf(size_t mark) const;
  /// In the plot's own widget, which is its child. Nothing for a mark that is not drawn.
  std::optional<QPointF> positionOf(size_t mark) const;
  /// What the tooltip says of a trial.
  QString describe(const Convergence::Mark& mark) const;

protected:
  void fit() override;
  QString describeAt(QPointF position) const override;
  void clickAt(QPointF position) override;

private:
  void addGraphs();
  void styleGraphs();
  void restart();
  void showTrials();
  void showReferences();
  void showSelection();
  void drawReference(QCPGraph* line, const QString& name, std::optional<double> ms);
  void drawLevel(QCPGraph* line, double ms);
  void clearGraphs();
  void cover(double ms);
  void draw(size_t index);
  double end() const;
  std::optional<double> storedMs(std::optional<double> KernelResult::* time) const;
  /// Null for a mark that has no place on the plot.
  QCPGraph* graphOf(const Convergence::Mark& mark) const;
  const Convergence::Mark* markAt(QPointF position) const;

  Workspace& workspace_;
  Scope scope_;
  bool byTime_ = false;
  Convergence convergence_;
  size_t drawn_ = 0;
  std::optional<QPointF> lastFall_;  ///< Of the best time.
  std::optional<double> defaultMs_;
  std::optional<double> lowestMs_;
  std::optional<double> highestMs_;
  std::map<std::optional<Family>, QCPGraph*> dots_;
  QCPGraph* best_ = nullptr;
  QCPGraph* default_ = nullptr;
  QCPGraph* library_ = nullptr;
  QCPGraph* roofline_ = nullptr;
  QCPGraph* baseline_ = nullptr;
  QCPGraph* kept_ = nullptr;
  QCPGraph* slower_ = nullptr;
  QCPGraph* failed_ = nullptr;
  QCPGraph* selected_ = nullptr;
};

}  // namespace temper::gui
