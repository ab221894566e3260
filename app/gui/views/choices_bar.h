#pragma once

#include <QComboBox>
#include <QSpinBox>

#include "app/gui/state/job_runner.h"

namespace temper::gui {

/// The precision, target, threads, strategy and budget of the next run.
class ChoicesBar : public QWidget {
  Q_OBJECT

public:
  explicit ChoicesBar(QWidget* parent = nullptr);

  TuningChoices choices() const;
  /// That of the model in view. Empty if there is none.
  void showPrecision(const std::string& precision);

signals:
  /// By the user. Empty for the model's own.
  void precisionChosen(const std::string& precision);

private:
  void addField(const QString& caption, const QString& name, QWidget* field);
  void listPrecisions();
  void listChoices();
  void offerThreads();
  void offerAmount();

  QComboBox* precision_ = new QComboBox;
  QComboBox* target_ = new QComboBox;
  QSpinBox* threads_ = new QSpinBox;
  QComboBox* strategy_ = new QComboBox;
  QComboBox* budget_ = new QComboBox;
  QSpinBox* amount_ = new QSpinBox;
};

}  // namespace temper::gui
