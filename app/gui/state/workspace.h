#pragma once

#include <QObject>
#include <QThreadPool>
#include <QTimer>

#include "app/gui/state/project_reader.h"

namespace temper::gui {

/// The open project as every view sees it, and the selection that they share. It learns of changes only by reading the
/// file, off the GUI thread, so a run looks the same whichever process makes it.
class Workspace : public QObject {
  Q_OBJECT

public:
  explicit Workspace(QObject* parent = nullptr);

  /// Throws Error, and keeps the project that is open, if the file cannot be used.
  void open(const std::filesystem::path& path, Project::Missing missing);
  /// Empty while no project is open.
  const std::filesystem::path& path() const { return path_; }

  const Snapshot& snapshot() const { return snapshot_; }
  /// That of the snapshot. It follows setFocus once the project has been read.
  std::optional<Focus> focus() const;
  void setFocus(const Focus& focus);
  /// Looks for changes now, rather than at the next poll.
  void refresh();

  /// An index into the snapshot's kernels. One is selected whenever there are any.
  std::optional<int> selectedKernel() const { return kernel_; }
  void selectKernel(int kernel);

signals:
  /// The snapshot is of another focus or project. `changed` follows.
  void refocused();
  /// Unless `refocused` came just before, the snapshot's trials and memory samples have only grown.
  void changed();
  void kernelSelected();
  void readFailed(const QString& message);

private:
  struct Reading {
    std::shared_ptr<ProjectReader> reader;
    std::optional<Snapshot> snapshot;
    QString error;
  };

  void receive(Reading& reading);
  void replace(Snapshot snapshot);
  void extend(Snapshot snapshot);

  std::filesystem::path path_;
  Snapshot snapshot_;
  std::optional<int> kernel_;
  std::shared_ptr<ProjectReader> reader_;
  bool readerIsNew_ = false;
  bool reading_ = false;
  bool readAgain_ = false;  ///< A refresh was asked for after the current reading began.
  QString lastError_;
  QTimer timer_;
  QThreadPool thread_;  ///< Last, so that it waits for its task before anything else is destroyed.
};

}  // namespace temper::gui
