#include "app/gui/views/schedule/knob_sweep_page.h"

#include <QBoxLayout>

#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"
#include "app/gui/widgets/layouts.h"

namespace temper::gui {
namespace {

using State = Landscape::Cell::State;

}  // namespace

KnobSweepPage::KnobSweepPage(ScheduleEditor& editor) : editor_(editor) {
  for (QComboBox* box : {across_, up_}) box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 6, 0, 0);
  layout->addLayout(row({across_, dimLabel("×"), up_, start_, progress_, nullptr, saveButton(map_)}));
  layout->addWidget(curve_, 1);
  layout->addWidget(map_, 1);
  layout->addWidget(slice_);

  connect(&editor_, &ScheduleEditor::kernelOpened, this, &KnobSweepPage::listKnobs);
  connect(&editor_, &ScheduleEditor::changed, this, &KnobSweepPage::showSweep);
  connect(&editor_, &ScheduleEditor::sweptChanged, this, &KnobSweepPage::showSweep);
  connect(curve_, &Chart::clicked, this,
          [this](size_t, int point) { editor_.change(editor_.swept()->cells[cells_.at(point)].schedule); });
  keepCurrent(this, [this] { showSweep(); });
}

void KnobSweepPage::listKnobs() {
  if (!editor_.tunable()) return;
  across_->clear();
  up_->clear();
  addItem(up_, LIVE(tr("none")));
  for (const Knob& knob : editor_.tunable()->space.knobs) {
    if (knob.values.size() < 2) continue;
    for (QComboBox* box : {across_, up_}) box->addItem(toQString(knob.name), toQString(knob.name));
  }
  across_->setCurrentText("tile_n");
  up_->setCurrentText("tile_m");
}

void KnobSweepPage::startOrStop() {
  if (editor_.activity() == ScheduleEditor::Activity::Sweeping) return editor_.stop();
  const QString up = up_->currentData().toString();
  editor_.sweep(across_->currentText().toStdString(), up == across_->currentText() ? "" : up.toStdString());
}

void KnobSweepPage::showSweep() {
  const std::optional<Landscape>& swept = editor_.swept();
  start_->setText(editor_.activity() == ScheduleEditor::Activity::Sweeping ? tr("Stop") : tr("Sweep"));
  start_->setEnabled(across_->count() > 0 && editor_.canMeasure());
  const bool curved = swept && swept->up.name.empty();
  curve_->setVisible(curved);
  map_->setVisible(!curved);
  progress_->clear();
  if (!swept)
    return slice_->setText(tr("Choose one knob or two, and press Sweep. Each value is measured, and kept as a trial."));
  const auto count = [&](State state) { return std::ranges::count(swept->cells, state, &Landscape::Cell::state); };
  const int64_t legal = std::ssize(swept->cells) - count(State::Illegal);
  progress_->setText(tr("%1 of %2 measured").arg(legal - count(State::Unknown)).arg(legal));
  slice_->setText(Text::joined({tr("A click loads a schedule"), HeatMap::viewOf(*swept)}));
  if (curved) showCurve(*swept);
}

void KnobSweepPage::showCurve(const Landscape& landscape) {
  std::vector<Series> series{
      {.color = accentColor(), .style = landscape.across.ordinal ? Series::Style::Joined : Series::Style::BigDots},
      {.color = accentColor(), .style = Series::Style::Ringed}};
  cells_.clear();
  for (int index = 0; index < landscape.columns(); ++index) {
    const Landscape::Cell& cell = landscape.cells[index];
    if (cell.state != State::Timed) continue;
    cells_.push_back(index);
    series[0].add(index, cell.ms);
    series[0].tips << Text::joined({toQString(textOf(landscape.placeOf(index))), Text::milliseconds(cell.ms)});
    if (cell.schedule == editor_.draft().schedule) series[1].add(index, cell.ms);
  }
  const auto valueAt = [values = landscape.across.values](double place) {
    return place == std::floor(place) && place < values.size() ? Text::of(values[static_cast<size_t>(place)])
                                                               : QString();
  };
  curve_->setAxes({.label = toQString(landscape.across.name), .text = valueAt, .whole = true},
                  {{}, Text::milliseconds, false, true});
  curve_->setSeries(std::move(series));
}

}  // namespace temper::gui
