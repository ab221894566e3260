#include "app/gui/views/dimensions_dialog.h"

#include <QDialogButtonBox>
#include <QFormLayout>

#include "app/gui/views/parts.h"

namespace temper::gui {

DimensionsDialog::DimensionsDialog(const ModelRecord& model, QWidget* parent) : QDialog(parent), source_(model.source) {
  setWindowTitle(tr("Dimensions"));
  setMinimumWidth(340);
  setStyleSheet("QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }");
  auto* layout = new QFormLayout(this);
  layout->setVerticalSpacing(10);
  layout->addRow(paragraph(tr("Kernels are tuned for fixed shapes. Other values add another entry to the project.")));
  for (const Dimension& dimension : model.dimensions) {
    const QString name = QString::fromStdString(dimension.name);
    auto* value = new QSpinBox;
    value->setAccessibleName(name);
    value->setRange(0, std::numeric_limits<int>::max());
    value->setValue(static_cast<int>(std::min<int64_t>(dimension.value, value->maximum())));
    layout->addRow(new LineLabel(name), value);
    values_[dimension.name] = value;
  }

  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
  connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  layout->addRow(buttons);
}

Workload DimensionsDialog::workload() const {
  Workload workload{.source = source_};
  for (const auto& [name, value] : values_) workload.dims[name] = value->value();
  return workload;
}

}  // namespace temper::gui
