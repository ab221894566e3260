#pragma once

#include <QDialog>
#include <QSpinBox>

#include "core/project/records.h"

namespace temper::gui {

/// Asks for new values of a model's symbolic dimensions.
class DimensionsDialog : public QDialog {
  Q_OBJECT

public:
  explicit DimensionsDialog(const ModelRecord& model, QWidget* parent = nullptr);

  /// The same model at the values that are entered.
  Workload workload() const;

private:
  std::string source_;
  std::map<std::string, QSpinBox*> values_;
};

}  // namespace temper::gui
