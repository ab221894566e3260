#pragma once

#include <chrono>

#include "core/project/project.h"

namespace temper::gui {

/// What the window shows of a project: a model, or one of its runs.
struct Focus {
  enum class Kind : uint8_t { Model, Run };

  Kind kind = Kind::Model;
  int64_t id = 0;

  static Focus onModel(ModelId model) { return {Kind::Model, model}; }
  static Focus onRun(RunId run) { return {Kind::Run, run}; }
  bool operator==(const Focus&) const = default;
};

struct Catalog {
  std::vector<ModelRecord> models;
  std::vector<RunRecord> runs;
};

/// A stored profile, with the steps that its trace refers to.
struct Profile {
  ProfileRecord record;
  std::vector<StepRecord> steps;
};

/// A project's list of contents, and all that it holds about the focus.
struct Snapshot {
  Catalog catalog;
  std::optional<ModelRecord> model;
  std::optional<RunRecord> run;
  std::vector<KernelResult> kernels;  ///< Without a run, they have no times or schedules.
  std::optional<References> references;
  std::vector<Trial> trials;
  std::vector<MemorySample> memory;
  std::shared_ptr<const Profile> profile;
};

/// Follows one focus in a project that others may be writing.
class ProjectReader {
public:
  /// Without a focus, it settles on the newest run, or else the newest model, as soon as there is one.
  ProjectReader(std::filesystem::path path, std::optional<Focus> focus);

  /// Nothing if the project is as it was. The trials and memory samples are only those that it has not given yet.
  /// It may wait for a writer, so it is not for the GUI thread.
  std::optional<Snapshot> read();

private:
  void readFocus(Snapshot& snapshot);

  std::filesystem::path path_;
  std::optional<Focus> focus_;
  std::optional<Project> project_;
  std::optional<int64_t> revision_;
  std::optional<std::chrono::steady_clock::time_point> recheckAt_;
  int64_t lastTrial_ = 0;
  int64_t lastSample_ = 0;
  std::shared_ptr<const Profile> profile_;
};

}  // namespace temper::gui
