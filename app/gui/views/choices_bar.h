#pragma once

#include <QComboBox>
#include <QLabel>
#include <QSpinBox>
#include <QToolButton>

#include "app/gui/state/job_runner.h"
#include "backends/targets.h"
#include "search/options.h"

namespace temper::gui {

/// The precision, target, threads, strategy and budget of the next run.
class ChoicesBar : public QWidget {
  Q_OBJECT

public:
  explicit ChoicesBar(QWidget* parent = nullptr);

  TuningChoices choices() const;
  /// Shows its precision, and offers only what applies to it.
  void showModel(const std::optional<ModelRecord>& model, bool loading);
  /// Takes over what the user has chosen in another.
  void adopt(const ChoicesBar& other);
  /// Lists the NPU that a file describes, and chooses it. Throws InputError.
  void addNpu(const QString& file);
  /// With the user's workers, it offers every target and any number of threads, since the hardware is theirs.
  void followWorkers();

signals:
  void targetChanged();
  /// By the user. Empty for the model's own.
  void precisionChosen(const std::string& precision);

private:
  QLabel* addField(const QString& caption, const QString& name, QWidget* field);
  void listPrecisions();
  void listChoices();
  void addTarget(const TargetInfo& target, const QString& text);
  void offerThreads();
  void offerAmount();
  void askForOptions();
  std::string strategy() const { return strategy_->currentData().toString().toStdString(); }

  QComboBox* precision_ = new QComboBox;
  QComboBox* target_ = new QComboBox;
  QSpinBox* threads_ = new QSpinBox;
  QLabel* threadsCaption_ = nullptr;
  QComboBox* strategy_ = new QComboBox;
  QToolButton* options_ = new QToolButton;
  QComboBox* budget_ = new QComboBox;
  QSpinBox* amount_ = new QSpinBox;
  std::map<std::string, OptionTexts> chosenOptions_;  ///< By strategy.

  int seed_ = 0;
  bool replayed_ = false;
  bool reuse_ = SearchSettings().reuse;
};

}  // namespace temper::gui
