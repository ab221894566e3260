#pragma once

#include "app/gui/support/appearance.h"
#include "app/gui/views/npu/hardware_sweep_view.h"
#include "app/gui/views/npu/npu_form.h"
#include "app/gui/widgets/controls.h"
#include "app/gui/widgets/labels.h"

namespace temper::gui {

/// Edits an NPU's description, and sweeps one of its figures.
class NpuView : public QWidget {
  Q_OBJECT

public:
  NpuView(JobRunner& jobs, NpuExperiments& experiments);

  /// Of a built-in NPU or a file. A failure goes to the banner.
  void load(const std::string& name);

signals:
  /// The user has saved the description, and wants to tune for it.
  void saved(const QString& file);

protected:
  void showEvent(QShowEvent* event) override;

private:
  void check();
  void save();

  NpuExperiments& experiments_;
  QComboBox* bases_ = comboBox("npuBase", LIVE(tr("Start from a built-in NPU")));
  QPushButton* save_ = pushButton("saveNpu", LIVE(tr("Save and Use…")), [this] { save(); });
  QLabel* error_ = paragraph();
  NpuForm* form_ = new NpuForm;
  HardwareSweepView* sweep_;
};

}  // namespace temper::gui
