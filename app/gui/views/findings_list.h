#pragma once

#include <QWidget>

#include "app/gui/state/workspace.h"

class QVBoxLayout;

namespace temper::gui {

/// The profile's findings, each with its evidence and a button for the next step.
class FindingsList : public QWidget {
  Q_OBJECT

public:
  enum class Scope : uint8_t { Model, SelectedKernel };

  FindingsList(Workspace& workspace, Scope scope);

  static QString textOf(const jobs::Sentence& sentence);

private:
  void showFindings();
  QWidget* cardOf(const jobs::Finding& finding);
  static QString labelOf(jobs::NextStep step);

  Workspace& workspace_;
  Scope scope_;
  QVBoxLayout* layout_;
  /// A snapshot that changes neither these nor the language leaves the buttons in place, which a click needs.
  std::tuple<std::shared_ptr<const std::vector<jobs::Finding>>, std::optional<int>> shown_;
};

}  // namespace temper::gui
