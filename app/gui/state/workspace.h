#pragma once

#include <QTimer>

#include "app/gui/state/background.h"
#include "app/gui/state/project_reader.h"

class QWidget;

namespace temper::gui {

/// What the user has pointed at within the selected kernel, or in the graph.
using Detail = std::variant<std::monostate, Trial, Box, TraceEvent>;

/// The open project as every view sees it, and the selection that they share. It learns of changes only by reading the
/// file, off the GUI thread, so a run looks the same whichever process makes it.
class Workspace : public QObject {
  Q_OBJECT

public:
  explicit Workspace(QObject* parent = nullptr);

  /// If the file cannot be used, it says why and keeps the project that is open.
  void open(const std::filesystem::path& path, Project::Missing missing, const Continuation& then = [] {});
  /// Empty while no project is open.
  const std::filesystem::path& path() const { return path_; }
  /// Does this to the open project, off the GUI thread.
  void edit(const std::function<void(Project&)>& change, const Continuation& then = [] {});
  /// Whether an `open`, an `edit` or a change of focus is not yet in the snapshot.
  bool lagging() const { return writer_.busy() || readerIsNew_ || snapshot_.partial; }

  const Snapshot& snapshot() const { return snapshot_; }
  /// The snapshot follows once the project has been read.
  void setFocus(const Focus& focus);
  void setBaseline(const std::optional<BaselineChoice>& baseline);
  /// Looks for changes now, rather than at the next poll.
  void refresh();
  /// While it is held, the snapshot stays as it is.
  void setHeld(bool held);

  /// An index into the snapshot's kernels. One is selected whenever there are any.
  std::optional<int> selectedKernel() const { return kernel_; }
  /// On a knob of the selected kernel. It may be empty.
  QString helpOn(const std::string& knob) const {
    return kernel_ ? snapshot().helpOn(snapshot().kernels.at(*kernel_).kernel, knob) : QString();
  }
  const Detail& detail() const { return detail_; }
  /// Without a kernel, the one that is selected stays.
  void select(std::optional<int> kernel, Detail detail = {});

  /// Calls `show` after each change of the snapshot, the selection, the language or the colours. While the view is
  /// hidden, the call waits until it is shown again.
  void follow(QWidget* view, const std::function<void()>& show);

signals:
  void opened();
  /// The snapshot is of another focus or project. `changed` follows.
  void refocused();
  /// Unless `refocused` came just before, the snapshot's trials and memory samples have only grown.
  void changed();
  /// `selectionChanged` follows.
  void kernelSelected();
  void selectionChanged();
  /// The user has pressed a finding's button, which is about the selected kernel.
  void stepRequested(temper::jobs::NextStep step);
  void failed(const QString& message);

private:
  void startReading(const std::optional<Focus>& focus);
  void receive(Snapshot snapshot);
  void replace(Snapshot snapshot);
  void pace();

  std::filesystem::path path_;
  Snapshot snapshot_;
  std::optional<int> kernel_;
  Detail detail_;
  std::optional<BaselineChoice> baseline_;
  std::shared_ptr<ProjectReader> reader_;
  bool readerIsNew_ = false;
  bool readAgain_ = false;  ///< A refresh was asked for after the current reading began.
  bool held_ = false;
  std::optional<Snapshot> withheld_;
  QString lastError_;
  QTimer timer_;
  double busySeconds_ = 0;  ///< Of the GUI thread, at the last poll.
  Background disposal_;
  Background writer_;
  Background reading_;
};

}  // namespace temper::gui
