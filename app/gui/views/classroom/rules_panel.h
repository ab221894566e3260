#pragma once

#include <QCheckBox>
#include <QSlider>
#include <QSpinBox>

#include "app/gui/state/classroom.h"
#include "app/gui/widgets/parts.h"

namespace temper::gui {

/// The strategies that race, their options, the budget and the seed. A control that no lane would obey is disabled.
class RulesPanel : public QWidget {
  Q_OBJECT

public:
  explicit RulesPanel(Classroom& classroom);

private:
  /// A slider over some values of one option.
  struct Dial {
    const char* strategy;
    const char* option;
    std::vector<double> values;
    QSlider* slider = nullptr;
    LineLabel* shown = nullptr;
  };

  void addDial(const QString& label, Dial dial);
  void addSwitch(const QString& label, const char* option);
  void addStrategies();
  QSpinBox* addNumber(const QString& name, const QString& label, int low, int high);
  void edit(const std::function<void(Classroom::Rules&)>& change);
  bool obeyed(const char* strategy, const char* option) const;
  std::string valueOf(const char* strategy, const char* option) const;
  void showRules();

  Classroom& classroom_;
  QBoxLayout* layout_;
  std::vector<Dial> dials_;
  std::map<const char*, QCheckBox*> switches_;
  std::map<std::string, QCheckBox*> strategies_;
  QSpinBox* trials_ = nullptr;
  QSpinBox* seed_ = nullptr;
};

}  // namespace temper::gui
