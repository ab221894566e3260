#include "app/gui/views/npu/hardware_sweep_view.h"

#include <QFormLayout>
#include <QRegularExpression>
#include <QSplitter>
#include <ranges>
#include <set>

#include "app/gui/dialogs/job_dialogs.h"
#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"
#include "app/gui/views/npu/npu_labels.h"
#include "app/gui/widgets/banner.h"
#include "app/gui/widgets/layouts.h"

namespace temper::gui {

HardwareSweepView::HardwareSweepView(JobRunner& jobs, NpuExperiments& experiments)
    : jobs_(jobs),
      experiments_(experiments),
      schedules_(JobDialogs::schedulesBox({ScheduleSet::Default, ScheduleSet::VendorLike})) {
  key_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  values_->setObjectName("sweptValues");
  bindText(values_, &QWidget::setAccessibleName, LIVE(tr("Values")));
  table_->stretchLastColumn();
  auto* form = new QFormLayout;
  form->addRow(dimLabel(LIVE(tr("Sweep"))), key_);
  form->addRow(dimLabel(LIVE(tr("Values"))), values_);
  form->addRow(dimLabel(LIVE(tr("Schedules"))), row({schedules_, nullptr, start_}));
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->addLayout(form);
  layout->addWidget(splitter({{chart_, 3}, {table_, 2}}), 1);

  connect(key_, &QComboBox::activated, this, &HardwareSweepView::suggestValues);
  connect(values_, &QLineEdit::returnPressed, start_, &QPushButton::click);
  connect(&experiments_, &NpuExperiments::sweptChanged, this, &HardwareSweepView::showPoints);
  keepCurrent(this, [this] { showPoints(); });
}

void HardwareSweepView::offer(std::vector<std::pair<std::string, double>> numbers) {
  start_->setEnabled(!numbers.empty());
  if (numbers.empty()) return;
  const QString chosen = key_->count() > 0 ? key_->currentData().toString() : "/scratchpad_kib";
  numbers_ = std::move(numbers);
  key_->clear();
  for (const std::string& key : std::views::keys(numbers_))
    addItem(key_, LIVE(NpuLabels::titleOf(key)), toQString(key));
  key_->setCurrentIndex(std::max(key_->findData(chosen), 0));
  if (!values_->isModified()) suggestValues();
}

void HardwareSweepView::suggestValues() {
  const double now = numbers_.at(key_->currentIndex()).second;
  const bool whole = now == std::trunc(now);
  std::set<double> values;
  for (const double factor : {0.125, 0.25, 0.5, 1.0, 2.0, 4.0})
    values.insert(whole ? std::ceil(now * factor) : now * factor);
  if (now == 0) values = {0, 10, 100, 1000};
  QStringList texts;
  for (const double value : values) texts << QString::number(value, 'g', 10);
  values_->setText(texts.join(", "));
}

void HardwareSweepView::start() {
  if (!jobs_.canExecute()) return Banner::report(this, tr("A sweep simulates a model. Open one first."));
  // Where a comma is the decimal sign, it parts values only before a space.
  const QRegularExpression parting(locale().decimalPoint() == "," ? "[;\\s]+|,\\s+" : "[,;，\\s]+");
  std::set<double> values;
  for (const QString& text : values_->text().split(parting, Qt::SkipEmptyParts)) {
    const std::optional<double> value = numberIn(text);
    // "1,024" has been cut in two.
    if (!value || text.contains(QRegularExpression("^0\\d")))
      return Banner::report(this, tr("“%1” is not a number. List the values as in 64, 128, 256.").arg(text));
    values.insert(*value);
  }
  Banner::report(this, {});
  experiments_.sweep(numbers_.at(key_->currentIndex()).first, {values.begin(), values.end()},
                     JobDialogs::schedulesIn(*schedules_));
}

void HardwareSweepView::showPoints() {
  const auto& [model, key, points] = experiments_.swept();
  chart_->setHidden(points.empty());
  if (points.empty()) return table_->setGrid({});
  Series latency{.color = accentColor(), .style = Series::Style::Joined};
  Grid grid{{{tr("Value"), "", NpuLabels::titleOf(key)},
             {tr("Latency"), "ms"},
             {tr("Utilisation"), "%", tr("The share of the time for which the arrays work")},
             {tr("Stall"), {}, tr("What the arrays wait for most, or why there is no time")}}};
  for (const auto& [value, ms, activity, failure] : points) {
    GridRow& row = grid.rows.emplace_back(GridRow{GridCell::figure(Text::number(value), value), GridCell::time(ms)});
    if (!ms || activity.cycles == 0) {
      row.insert(row.end(), {{}, {.text = toQString(failure), .textColor = failureColor()}});
      continue;
    }
    const std::string& cause =
        std::ranges::max_element(activity.stalls, {}, [](const auto& stall) { return stall.second; })->first;
    row.insert(row.end(), {GridCell::share(activity.busy.at("matrix") / activity.cycles, accentColor()),
                           {.text = Text::unit(cause), .color = colorOfStall(cause)}});
    latency.add(value, *ms);
    latency.tips << Text::joined({Text::number(value), Text::milliseconds(ms)});
  }
  const bool wide = points.front().value > 0 && points.back().value >= 8 * points.front().value;
  chart_->setTitle(tr("%1, simulated").arg(model));
  chart_->setAxes({LiveText([pointer = key] { return NpuLabels::titleOf(pointer); }), {}, wide},
                  {{}, Text::milliseconds, false, true});
  chart_->setSeries({latency});
  table_->setGrid(std::move(grid));
}

}  // namespace temper::gui
