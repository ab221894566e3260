#include "app/gui/views/schedule/knob_panel.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QSlider>
#include <QWheelEvent>

#include "app/gui/support/appearance.h"
#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"
#include "app/gui/widgets/layouts.h"

namespace temper::gui {
namespace {

constexpr int kWidthPx = 256;
constexpr int kControlPx = 104;

/// The wheel scrolls the panel, unless the control has the keyboard focus.
template <typename Control>
class WheelOnFocus : public Control {
public:
  WheelOnFocus() { this->setFocusPolicy(Qt::StrongFocus); }

protected:
  void wheelEvent(QWheelEvent* event) override { this->hasFocus() ? Control::wheelEvent(event) : event->ignore(); }
};

}  // namespace

KnobPanel::KnobPanel(ScheduleEditor& editor) : editor_(editor) {
  setFocusPolicy(Qt::NoFocus);
  setFrameShape(QFrame::NoFrame);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setWidgetResizable(true);
  setFixedWidth(kWidthPx);
  connect(&editor_, &ScheduleEditor::kernelOpened, this, &KnobPanel::build);
  connect(&editor_, &ScheduleEditor::changed, this, &KnobPanel::showValues);
  build();
}

void KnobPanel::build() {
  rows_.clear();
  auto* page = new QWidget;
  auto* layout = new QVBoxLayout(page);
  layout->setContentsMargins(0, 0, 8, 0);
  layout->setSpacing(0);
  QFont small = font();
  small.setPointSizeF(0.9 * small.pointSizeF());
  for (const Knob& knob : editor_.tunable() ? editor_.tunable()->space.knobs : std::vector<Knob>()) {
    const Row& added = rows_.emplace_back(Row{knob, controlFor(knob), new LineLabel});
    added.control->setObjectName(toQString("knob_" + knob.name));
    added.control->setAccessibleName(toQString(knob.name));
    const LiveText description([help = knob.help] { return Text::declared(help); });
    bindText(added.control, &QWidget::setAccessibleDescription, description);
    added.control->setFixedWidth(kControlPx);
    added.control->setEnabled(knob.values.size() > 1);
    added.value->setObjectName(toQString("value_" + knob.name));
    added.value->setContentsMargins(4, 0, 4, 0);
    QLabel* help = paragraph(description);
    help->setFont(small);
    QStringList values;
    for (const KnobValue& value : knob.values) values << Text::of(value);
    const QString usual = Text::of(editor_.tunable()->space.defaults.at(knob.name));
    const LiveText tip =
        LIVE(plainToolTip(description() + '\n' + tr("Values: %1. Default: %2.").arg(values.join(", "), usual)));
    LineLabel* name = strongLabel(toQString(knob.name));
    for (QWidget* part : std::initializer_list<QWidget*>{name, added.value, added.control})
      bindText(part, &QWidget::setToolTip, tip);
    layout->addLayout(row({name, nullptr, added.value, added.control}));
    layout->addWidget(help);
    layout->addSpacing(7);
  }
  layout->addStretch();
  setWidget(page);
  showValues();
}

QWidget* KnobPanel::controlFor(const Knob& knob) {
  if (!knob.ordinal) {
    auto* box = new WheelOnFocus<QComboBox>;
    for (const KnobValue& value : knob.values) box->addItem(Text::of(value));
    connect(box, &QComboBox::currentIndexChanged, this,
            [this, knob](int index) { editor_.change(draftWith(knob, index)); });
    return box;
  }
  auto* slider = new WheelOnFocus<QSlider>;
  slider->setOrientation(Qt::Horizontal);
  slider->setMaximum(static_cast<int>(knob.values.size()) - 1);
  slider->setPageStep(1);
  connect(slider, &QSlider::valueChanged, this, [this, knob, slider](int index) {
    slider->isSliderDown() ? editor_.preview(draftWith(knob, index)) : editor_.change(draftWith(knob, index));
  });
  connect(slider, &QSlider::sliderReleased, this,
          [this, knob, slider] { editor_.change(draftWith(knob, slider->value())); });
  return slider;
}

Schedule KnobPanel::draftWith(const Knob& knob, int index) const {
  return editor_.tunable()->space.changed(editor_.draft().schedule, {{knob.name, knob.values.at(index)}});
}

void KnobPanel::showValues() {
  setEnabled(editor_.activity() != ScheduleEditor::Activity::Pinning);
  for (const auto& [knob, control, label] : rows_) {
    const KnobValue& value = editor_.draft().schedule.at(knob.name);
    const auto index = static_cast<int>(std::ranges::find(knob.values, value) - knob.values.begin());
    const QSignalBlocker blocker(control);
    knob.ordinal ? static_cast<QSlider*>(control)->setValue(index)
                 : static_cast<QComboBox*>(control)->setCurrentIndex(index);
    const bool differs = editor_.compared() && editor_.compared()->schedule.at(knob.name) != value;
    const QString own = knob.ordinal ? Text::of(value) : QString();
    label->setText(differs ? (Text::of(editor_.compared()->schedule.at(knob.name)) + " → " + own).trimmed() : own);
    setTextColor(label, differs ? TextColor::Failure : TextColor::Normal);
  }
}

}  // namespace temper::gui
