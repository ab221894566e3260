#pragma once

#include "app/gui/models/search_playback.h"
#include "app/gui/state/schedule_editor.h"
#include "app/gui/support/appearance.h"
#include "app/jobs/lessons/measure_landscape.h"

namespace temper::gui {

constexpr int kStatisticsSeeds = 50;

/// A landscape, and the real strategies' searches on it. All of it is made off the GUI thread.
class Classroom : public QObject {
  Q_OBJECT

public:
  using Settings = jobs::LessonSettings;

  /// A landscape that is being timed on real hardware is abandoned when a job or the editor starts to measure.
  Classroom(Workspace& workspace, JobRunner& jobs, ScheduleEditor& editor);

  void openLesson(const jobs::Lesson& lesson);
  /// The selected kernel on a target, or the focus's recorded space.
  void openKernel(const TuningChoices& where);
  /// The selected kernel's trials in the focus's run.
  void openRun();
  void chooseAxes(const std::string& across, const std::string& up);

  const Settings& settings() const { return settings_; }
  void setSettings(Settings settings);
  /// The student's next trial, in an exercise. A cell that is illegal or already known costs nothing.
  void tryCell(int cell);
  /// What is shown, as a lesson that needs nothing else. It must be no replay.
  jobs::Lesson asLesson() const;
  /// Runs kStatisticsSeeds seeds, from the present one on.
  void seedStatistics();
  void cancel();

  /// Null while there is none.
  const std::shared_ptr<const SearchPlayback>& playback() const { return playback_; }
  const std::vector<Knob>& knobs() const { return knobs_; }
  bool opened() const { return static_cast<bool>(reopen_); }
  bool busy() const { return thread_.busy(); }
  /// How far a landscape has been measured, or why there is none.
  QString status() const { return status_(); }

signals:
  /// Of another landscape or other searches, which should play from their start. `changed` follows.
  void restarted();
  void changed();

private:
  void begin(std::function<void()> open);
  void measure(const jobs::Setup& setup, const std::shared_ptr<const jobs::Lesson>& lesson);
  void show(const jobs::MeasuredLandscape& found, const std::shared_ptr<const jobs::Lesson>& lesson);
  void runSearches();
  void refuse(const LiveText& why);
  void yieldToMeasurements();

  Workspace& workspace_;
  JobRunner& jobs_;
  ScheduleEditor& editor_;
  bool timing_ = false;
  std::function<void()> reopen_;
  jobs::LandscapeSpec plan_;
  Settings settings_;
  std::vector<Knob> knobs_;
  std::shared_ptr<const Landscape> whole_;  ///< With nothing hidden.
  SearchPlayback blank_;                    ///< Only what names the landscape.
  std::vector<int> tried_;                  ///< The student's cells, after the start.
  std::shared_ptr<const SearchPlayback> playback_;
  LiveText status_;
  Background thread_{this};
};

}  // namespace temper::gui
