#include "app/gui/state/workspace.h"

#include <QEvent>
#include <QWidget>
#include <algorithm>
#include <ctime>

#include "app/gui/support/appearance.h"

namespace temper::gui {
namespace {

constexpr double kQuickestPollSeconds = 0.25;
constexpr double kSlowestPollSeconds = 2;
/// Of one core, for drawing a live run. The rest belongs to the kernels that are being timed.
constexpr double kShareForDrawing = 0.03;

std::optional<int> heaviest(const std::vector<KernelResult>& kernels) {
  if (kernels.empty()) return std::nullopt;
  const auto work = [](const KernelResult& result) { return result.kernel.flops * result.kernel.count; };
  return static_cast<int>(std::ranges::max_element(kernels, {}, work) - kernels.begin());
}

template <typename T>
void prepend(std::vector<T>& earlier, std::vector<T>& later) {
  earlier.insert(earlier.end(), std::make_move_iterator(later.begin()), std::make_move_iterator(later.end()));
  later = std::move(earlier);
}

class Follower : public QObject {
public:
  Follower(QWidget* view, std::function<void()> show) : QObject(view), view_(view), show_(std::move(show)) {
    view->installEventFilter(this);
  }

  void nudge() {
    stale_ = !view_->isVisible();
    if (!stale_) show_();
  }

  bool eventFilter(QObject* /*watched*/, QEvent* event) override {
    if (event->type() == QEvent::Show && std::exchange(stale_, false)) show_();
    return false;
  }

private:
  QWidget* view_;
  std::function<void()> show_;
  bool stale_ = true;
};

}  // namespace

Workspace::Workspace(QObject* parent) : QObject(parent) {
  connect(&writer_, &Background::failed, this, &Workspace::failed);
  connect(&reading_, &Background::failed, this, [this](const QString& message) {
    if (std::exchange(lastError_, message) != message) emit failed(message);
  });
  connect(&reading_, &Background::busyChanged, this, [this] {
    if (!reading_.busy() && readAgain_) refresh();
  });
  connect(&timer_, &QTimer::timeout, this, &Workspace::pace);
  pace();
}

void Workspace::open(const std::filesystem::path& path, Project::Missing missing, const Continuation& then) {
  writer_.append([=, this](const std::stop_token&) -> Continuation {
    return [this, then, found = std::filesystem::absolute(Project(path, missing).path())] {
      path_ = found;
      baseline_.reset();
      replace({});
      startReading(std::nullopt);
      emit opened();
      then();
    };
  });
}

void Workspace::edit(const std::function<void(Project&)>& change, const Continuation& then) {
  writer_.append([=, this, path = path_](const std::stop_token&) -> Continuation {
    Project project(path, Project::Missing::Refuse);
    change(project);
    return [this, then] {
      refresh();
      then();
    };
  });
}

void Workspace::setFocus(const Focus& focus) {
  if (readerIsNew_ || focus != snapshot_.focus) startReading(focus);
}

void Workspace::setBaseline(const std::optional<BaselineChoice>& baseline) {
  baseline_ = baseline;
  refresh();
}

void Workspace::startReading(const std::optional<Focus>& focus) {
  reader_ = std::make_shared<ProjectReader>(path_, focus);
  readerIsNew_ = true;
  withheld_.reset();
  reading_.cancel();
  refresh();
}

void Workspace::refresh() {
  readAgain_ = reading_.busy();
  if (!reader_ || reading_.busy() || held_) return;
  reading_.append([this, reader = reader_, baseline = baseline_](const std::stop_token&) -> Continuation {
    return [this, snapshot = std::make_shared<std::optional<Snapshot>>(reader->read(baseline))] {
      lastError_.clear();
      if (*snapshot) receive(std::move(**snapshot));
    };
  });
}

void Workspace::pace() {
  timespec busy{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &busy);
  const double seconds = static_cast<double>(busy.tv_sec) + 1e-9 * static_cast<double>(busy.tv_nsec);
  const bool live = std::ranges::count(snapshot_.catalog.runs, RunStatus::Running, &RunRecord::status) > 0;
  const double wanted = (seconds - std::exchange(busySeconds_, seconds)) / kShareForDrawing;
  timer_.start(qRound(1e3 * std::clamp(live ? wanted : 0, kQuickestPollSeconds, kSlowestPollSeconds)));
  if (!reading_.busy()) refresh();
}

void Workspace::setHeld(bool held) {
  held_ = held;
  if (!held && withheld_) receive(*std::exchange(withheld_, std::nullopt));
}

void Workspace::select(std::optional<int> kernel, Detail detail) {
  detail_ = std::move(detail);
  if (kernel && std::exchange(kernel_, kernel) != kernel) emit kernelSelected();
  emit selectionChanged();
}

void Workspace::follow(QWidget* view, const std::function<void()>& show) {
  auto* follower = new Follower(view, show);
  connect(this, &Workspace::changed, follower, &Follower::nudge);
  connect(this, &Workspace::selectionChanged, follower, &Follower::nudge);
  onAppearanceChange(follower, &Follower::nudge);
}

void Workspace::receive(Snapshot snapshot) {
  if (held_) {
    withheld_ = std::move(snapshot);
    return;
  }
  readAgain_ |= snapshot.partial;
  if (std::exchange(readerIsNew_, false) || snapshot.focus != snapshot_.focus) return replace(std::move(snapshot));
  prepend(snapshot_.trials, snapshot.trials);
  prepend(snapshot_.memory, snapshot.memory);
  snapshot_ = std::move(snapshot);
  emit changed();
}

void Workspace::replace(Snapshot snapshot) {
  if (!snapshot.model || !snapshot_.model || snapshot.model->id != snapshot_.model->id) {
    kernel_ = heaviest(snapshot.kernels);
  }
  detail_ = {};
  if (snapshot.run) snapshot.trials.reserve(snapshot.run->trials);
  // Freeing a long run's trials takes longer than a frame.
  disposal_.append([old = std::make_shared<Snapshot>(std::move(snapshot_))](const std::stop_token&) -> Continuation {
    return [] {};
  });
  snapshot_ = std::move(snapshot);
  emit refocused();
  emit changed();
}

}  // namespace temper::gui
