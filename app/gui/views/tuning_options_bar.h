#pragma once

#include <QComboBox>
#include <QLabel>
#include <QSpinBox>
#include <QToolButton>

#include "app/gui/state/job_runner.h"
#include "app/gui/support/appearance.h"
#include "app/gui/widgets/controls.h"
#include "backends/targets.h"
#include "search/options.h"

namespace temper::gui {

/// The precision, target, threads, strategy and budget of the next run.
class TuningOptionsBar : public QWidget {
  Q_OBJECT

public:
  explicit TuningOptionsBar(QWidget* parent = nullptr);

  TuningChoices choices() const;
  /// Shows its precision, and offers only what applies to it.
  void showModel(const std::optional<ModelRecord>& model, bool loading);

  /// Lists the NPU that a file describes, and chooses it. Throws InputError.
  void addNpu(const QString& file);
  /// Throws InputError if its NPU's file is gone.
  void chooseMachine(const Machine& machine);
  /// With the user's workers, it offers every target and any number of threads, since the hardware is theirs.
  void followWorkers();

signals:
  void targetChanged();
  /// By the user. Empty for the model's own.
  void precisionChosen(const std::string& precision);

private:
  QLabel* addField(QWidget* field);
  void listPrecisions();
  void listChoices();
  void addTarget(const TargetInfo& target, const QString& text);
  TargetName target() const;
  void offerThreads();
  void labelThreads();
  void offerAmount();
  void askForOptions();
  std::string strategy() const { return strategy_->currentData().toString().toStdString(); }

  QComboBox* precision_ = comboBox("precision", LIVE(tr("Precision")));
  QComboBox* target_ = comboBox("target", LIVE(tr("Target")));
  QSpinBox* threads_ = new QSpinBox;
  QLabel* threadsCaption_ = nullptr;
  QComboBox* strategy_ = comboBox("strategy", LIVE(tr("Strategy")));
  QToolButton* options_ = new QToolButton;
  QComboBox* budget_ = comboBox("budget", LIVE(tr("Budget")));
  QSpinBox* amount_ = new QSpinBox;
  std::map<std::string, OptionTexts> chosenOptions_;  ///< By strategy.

  int seed_ = 0;
  bool replayed_ = false;
  bool countsCores_ = false;    ///< The number beside the target is an NPU's cores, and not threads.
  bool remoteThreads_ = false;  ///< The threads are those of the user's workers.
  bool reuse_ = SearchSettings().reuse;
};

}  // namespace temper::gui
