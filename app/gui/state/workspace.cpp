#include "app/gui/state/workspace.h"

#include <algorithm>

namespace temper::gui {
namespace {

constexpr std::chrono::milliseconds kPollInterval{250};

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

}  // namespace

Workspace::Workspace(QObject* parent) : QObject(parent) {
  thread_.setMaxThreadCount(1);
  thread_.setExpiryTimeout(-1);
  connect(&timer_, &QTimer::timeout, this, &Workspace::refresh);
  timer_.start(kPollInterval);
}

void Workspace::open(const std::filesystem::path& path, Project::Missing missing) {
  path_ = std::filesystem::absolute(Project(path, missing).path());
  reader_ = std::make_shared<ProjectReader>(path_, std::nullopt);
  readerIsNew_ = true;
  replace({});
  refresh();
}

std::optional<Focus> Workspace::focus() const {
  if (!snapshot_.model) return std::nullopt;
  return snapshot_.run ? Focus::onRun(snapshot_.run->id) : Focus::onModel(snapshot_.model->id);
}

void Workspace::setFocus(const Focus& focus) {
  if (!readerIsNew_ && focus == this->focus()) return;
  reader_ = std::make_shared<ProjectReader>(path_, focus);
  readerIsNew_ = true;
  refresh();
}

void Workspace::refresh() {
  readAgain_ = reading_;
  if (!reader_ || reading_) return;
  reading_ = true;
  thread_.start([this, reader = reader_] {
    Reading reading{reader};
    try {
      reading.snapshot = reader->read();
    } catch (const std::exception& error) {
      reading.error = error.what();
    }
    QMetaObject::invokeMethod(this, [this, reading = std::move(reading)]() mutable { receive(reading); });
  });
}

void Workspace::selectKernel(int kernel) {
  if (kernel == kernel_) return;
  kernel_ = kernel;
  emit kernelSelected();
}

void Workspace::receive(Reading& reading) {
  reading_ = false;
  if (readAgain_) refresh();
  if (reading.reader != reader_) return;
  if (std::exchange(lastError_, reading.error) != reading.error && !reading.error.isEmpty()) {
    emit readFailed(reading.error);
  }
  if (!reading.snapshot) return;

  if (std::exchange(readerIsNew_, false) || !snapshot_.model) {
    replace(std::move(*reading.snapshot));
  } else {
    extend(std::move(*reading.snapshot));
  }
}

void Workspace::replace(Snapshot snapshot) {
  const bool sameModel = snapshot.model && snapshot_.model && snapshot.model->id == snapshot_.model->id;
  snapshot_ = std::move(snapshot);
  if (!sameModel) kernel_ = heaviest(snapshot_.kernels);
  emit refocused();
  emit changed();
}

void Workspace::extend(Snapshot snapshot) {
  prepend(snapshot_.trials, snapshot.trials);
  prepend(snapshot_.memory, snapshot.memory);
  snapshot_ = std::move(snapshot);
  emit changed();
}

}  // namespace temper::gui
