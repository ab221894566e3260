#include "app/gui/views/goal_bar.h"

#include <QBoxLayout>
#include <QComboBox>

#include "app/gui/support/text.h"
#include "app/gui/widgets/layouts.h"

namespace temper::gui {

GoalBar::GoalBar(Workspace& workspace, JobRunner& jobs) {
  constexpr int kLimitDecimals = 4;
  addItem(objective_, LIVE(tr("Fastest")), kLatencyFigure);
  addItem(objective_, LIVE(tr("Smallest")), kBytesFigure);
  addItem(loss_, LIVE(tr("Loss")), kNaturalLoss, LIVE(tr("KL for logits, and otherwise the relative error")));
  for (const char* figure : {kKlFigure, kErrorFigure}) addItem(loss_, LIVE(Text::figureName(figure)), figure);
  limit_->setObjectName("lossLimit");
  setDescription(limit_, LIVE(tr("The most that the model may lose against FP32")));
  limit_->setDecimals(kLimitDecimals);
  limit_->setRange(1e-4, 10);
  limit_->setStepType(QAbstractSpinBox::AdaptiveDecimalStepType);
  limit_->setValue(kDefaultLossLimit);
  QBoxLayout* fields = row({objective_, loss_, dimLabel(QStringLiteral("≤")), limit_});
  fields->addWidget(samples_, 1);
  fields->setContentsMargins(0, 2, 0, 0);
  setLayout(fields);

  const auto tell = [this, &jobs] { jobs.setGoal(goal()); };
  for (QComboBox* box : {objective_, loss_}) connect(box, &QComboBox::currentIndexChanged, this, tell);
  connect(limit_, &QDoubleSpinBox::valueChanged, this, tell);
  connect(&workspace, &Workspace::changed, this, [this, &workspace] { showModel(workspace.snapshot()); });
  keepCurrent(this, [this, &workspace] { showModel(workspace.snapshot()); });
}

Goal GoalBar::goal() const {
  return {objective_->currentData().toString().toStdString(),
          {{loss_->currentData().toString().toStdString(), limit_->value()}}};
}

void GoalBar::showModel(const Snapshot& snapshot) {
  const std::optional<ModelRecord>& model = snapshot.model;
  setHidden(!model || !model->planSpace || model->precision != kMixedPrecision);
  if (!model) return;
  samples_->setText(model->data      ? tr("on your sample data")
                    : model->decoder ? tr("on text that the model writes, unless you give File → Sample Data")
                                     : tr("It needs real inputs. Choose File → Sample Data."));
}

}  // namespace temper::gui
