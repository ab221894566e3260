#pragma once

#include <QCheckBox>
#include <QSlider>
#include <QSpinBox>

#include "app/gui/state/classroom.h"
#include "app/gui/support/appearance.h"
#include "app/gui/widgets/labels.h"

namespace temper::gui {

/// The strategies to run, their options, the budget and the seed. A control that no lane would obey is disabled.
class SearchSettingsPanel : public QWidget {
  Q_OBJECT

public:
  explicit SearchSettingsPanel(Classroom& classroom);

private:
  /// A slider over some values of one option.
  struct OptionSlider {
    const char* strategy;
    const char* option;
    std::vector<double> values;
    QSlider* slider = nullptr;
    LineLabel* shown = nullptr;
  };

  void addSlider(const LiveText& label, OptionSlider control);
  void addSwitch(const LiveText& label, const char* option);
  void addStrategies();
  void addLimit();
  QSpinBox* addNumber(const QString& name, const LiveText& label, int low, int high);
  void edit(const std::function<void(Classroom::Settings&)>& change);
  bool obeyed(const char* strategy, const char* option) const;
  std::string valueOf(const char* strategy, const char* option) const;
  void showSettings();

  Classroom& classroom_;
  QBoxLayout* layout_;
  std::vector<OptionSlider> sliders_;
  std::map<const char*, QCheckBox*> switches_;
  std::map<std::string, QCheckBox*> strategies_;
  QSpinBox* trials_ = nullptr;
  QSpinBox* seed_ = nullptr;
  QDoubleSpinBox* limit_ = new QDoubleSpinBox;
  QWidget* limitRow_ = new QWidget;
};

}  // namespace temper::gui
