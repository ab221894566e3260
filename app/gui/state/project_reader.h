#pragma once

#include <chrono>

#include "app/gui/state/snapshot.h"

namespace temper::gui {

/// Follows one focus in a project that others may be writing.
class ProjectReader {
public:
  /// Without a focus, or once the project has lost it, it settles on the newest run, or else the newest model.
  ProjectReader(std::filesystem::path path, std::optional<Focus> focus);

  /// Nothing if the project and the baseline are as they were. The trials and memory samples are only those of the
  /// focus that it has not given yet. It may wait for a writer, so it is not for the GUI thread.
  std::optional<Snapshot> read(const std::optional<BaselineChoice>& baseline);

private:
  void settle(const Catalog& catalog);
  void readRun(Snapshot& snapshot);
  void readProfile(Snapshot& snapshot);
  void readFindings(Snapshot& snapshot);
  void readPins(Snapshot& snapshot) const;
  Baseline readBaseline(const RunRecord& run) const;

  /// What has been delivered of one focus.
  struct Delivered {
    int64_t lastTrial = 0;
    int64_t lastSample = 0;
    std::shared_ptr<const ModelTopology> topology;
    std::shared_ptr<const Profile> profile;
    std::vector<jobs::KernelEvidence> evidence;
    std::shared_ptr<const std::vector<jobs::Finding>> findings;
    std::shared_ptr<const KnobHelp> knobHelp;
    std::shared_ptr<const PlanAnalysis> analysis;
  };

  std::filesystem::path path_;
  std::optional<Focus> focus_;
  ModelId model_ = 0;  ///< Of the focus, when it was last read.
  bool chosen_ = focus_.has_value();
  std::optional<BaselineChoice> baseline_;
  std::optional<Project> project_;
  std::optional<int64_t> revision_;
  std::optional<std::chrono::steady_clock::time_point> recheckAt_;
  Delivered delivered_;
};

}  // namespace temper::gui
