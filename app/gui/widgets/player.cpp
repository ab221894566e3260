#include "app/gui/widgets/player.h"

#include <QBoxLayout>

#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"
#include "app/gui/widgets/controls.h"

namespace temper::gui {
namespace {

constexpr int kFrameMs = 33;
constexpr int64_t kMostNotches = 1'000'000;

}  // namespace

Player::Player(const QString& name, std::initializer_list<double> rates)
    : speed_(comboBox(name + "Speed", LIVE(tr("Speed")))) {
  setObjectName(name);
  (new QHBoxLayout(this))->setContentsMargins({});
  layout()->setSpacing(2);
  addButton("Back", "back", LIVE(tr("Step back")), [this] { step(-1); })->setAutoRepeat(true);
  play_ = addButton("Play", "tune", LIVE(tr("Play or pause")), [this] { setPlaying(!playing()); });
  addButton("Step", "resume", LIVE(tr("Step forward")), [this] { step(1); })->setAutoRepeat(true);
  scrub_->setObjectName(name + "Scrub");
  bindText(scrub_, &QWidget::setAccessibleName, LIVE(tr("Position")));
  for (const double rate : rates) addItem(speed_, LIVE(tr("%1/s").arg(Text::number(rate))), rate);
  speed_->setCurrentIndex(1);
  layout()->addWidget(scrub_);
  layout()->addWidget(speed_);

  connect(&timer_, &QTimer::timeout, this, &Player::advance);
  connect(scrub_, &QSlider::valueChanged, this, [this](int notch) {
    setPlaying(false);
    setPosition(
        std::llround(static_cast<double>(notch) / std::max(scrub_->maximum(), 1) * static_cast<double>(length_ - 1)));
  });
}

QToolButton* Player::addButton(const QString& name, const QString& icon, const LiveText& text,
                               const std::function<void()>& press) {
  auto* button = new QToolButton;
  button->setObjectName(objectName() + name);
  button->setIcon(iconNamed(icon));
  button->setAutoRaise(true);
  setDescription(button, text);
  connect(button, &QToolButton::clicked, this, press);
  layout()->addWidget(button);
  return button;
}

void Player::setLength(int64_t steps) {
  length_ = std::max<int64_t>(steps, 1);
  {
    const QSignalBlocker blocker(scrub_);
    scrub_->setMaximum(static_cast<int>(std::min(length_ - 1, kMostNotches)));
  }
  setPosition(position_);
}

void Player::setPosition(int64_t position) {
  const int64_t before = std::exchange(position_, std::clamp<int64_t>(position, 0, length_ - 1));
  {
    const QSignalBlocker blocker(scrub_);
    scrub_->setValue(qRound(static_cast<double>(position_) / std::max<double>(length_ - 1, 1) * scrub_->maximum()));
  }
  if (position_ != before) emit moved(position_, position_ < before ? -1 : 1);
}

void Player::setPlaying(bool playing) {
  if (playing && position_ == length_ - 1) setPosition(0);
  playing ? timer_.start(kFrameMs) : timer_.stop();
  clock_.start();
  pendingSteps_ = 0;
  play_->setIcon(iconNamed(playing ? "pause" : "tune"));
}

void Player::step(int by) {
  setPlaying(false);
  setPosition(position_ + by);
}

void Player::advance() {
  pendingSteps_ += speed_->currentData().toDouble() * static_cast<double>(clock_.restart()) / 1000;
  const double whole = std::floor(pendingSteps_);
  pendingSteps_ -= whole;
  setPosition(position_ + static_cast<int64_t>(whole));
  if (position_ == length_ - 1) setPlaying(false);
}

void Player::hideEvent(QHideEvent* /*event*/) { setPlaying(false); }

}  // namespace temper::gui
