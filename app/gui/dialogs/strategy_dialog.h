#pragma once

#include <QCheckBox>
#include <QDialog>
#include <QSpinBox>

#include "search/strategy.h"

namespace temper::gui {

/// A form of a strategy's options, made from their declarations.
class StrategyDialog : public QDialog {
  Q_OBJECT

public:
  /// `kind` must outlive it.
  StrategyDialog(const StrategyKind& kind, const OptionTexts& given, bool reuse, int seed, QWidget* parent = nullptr);

  /// Every option, as it is entered.
  OptionTexts options() const;
  bool reuse() const { return reuse_->isChecked(); }
  int seed() const { return seed_->value(); }

private:
  QWidget* fieldFor(const Option& option);
  void enter(const OptionTexts& given);

  const StrategyKind& kind_;
  std::map<std::string, QWidget*> fields_;
  QSpinBox* seed_ = new QSpinBox;
  QCheckBox* reuse_ = new QCheckBox(tr("Start from the project's best schedules for these and similar kernels"));
};

}  // namespace temper::gui
