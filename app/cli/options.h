#pragma once

#include "app/jobs/export/trial_file.h"
#include "app/jobs/run/generate.h"
#include "app/jobs/run/selftest.h"
#include "app/jobs/run/train.h"

/// What each command takes, with its defaults.
namespace temper::cli {

constexpr double kDefaultWithinPercent = 5;

/// A schedule of one kernel, as changes to the one that it has.
struct KnobOptions {
  std::string kernel;
  std::map<std::string, std::string> knobs;
};

struct InspectOptions {
  jobs::Setup setup;
};

struct ExplainOptions : KnobOptions {
  enum class Print : uint8_t { Source, Assembly };

  jobs::Setup setup;
  std::optional<Print> print;
};

struct PinOptions : KnobOptions {
  jobs::Setup setup;
  bool unpin = false;
};

struct RunOptions {
  jobs::Setup setup;
  std::filesystem::path out;
  std::optional<double> tolerance;
  jobs::TrainingSettings training;
};

struct GenerateOptions {
  jobs::Setup setup;
  jobs::Prompt prompt;
};

/// Of each command that can follow another: those of the other's arguments that it takes too, by option.
using Handover = std::map<std::string, std::vector<std::pair<std::string, std::string>>>;

struct ProfileOptions {
  jobs::Setup setup;
  int repeat = 20;
  std::optional<std::filesystem::path> trace;
  ScheduleSet schedules = ScheduleSet::Best;
  Handover handover;
};

struct TuneOptions : KnobOptions {
  jobs::Setup setup;
  SearchSettings search;
};

struct ResumeOptions {
  jobs::Setup setup;
  RunId run = 0;
  Budget budget;
};

struct ChooseOptions {
  jobs::Setup setup;
  RunId run = 0;
  int trial = 0;
  std::optional<std::filesystem::path> out;  ///< For a design.
  Existing existing = Existing::Refuse;
};

struct ShowOptions {
  std::filesystem::path project = defaultProjectPath();
  RunId run = 0;
  bool listTrials = false;
};

struct RunsOptions {
  std::filesystem::path project = defaultProjectPath();
  bool projectGiven = false;  ///< Only then is a missing one an error.
};

struct CompareOptions {
  jobs::Setup setup;
  SearchSettings search;
  std::vector<std::string> strategies;
  int seeds = 5;
  double withinPercent = kDefaultWithinPercent;
};

struct StandingsOptions {
  std::filesystem::path project = defaultProjectPath();
  ComparisonId comparison = 0;
  double withinPercent = kDefaultWithinPercent;
};

struct SimulateOptions {
  jobs::Setup setup;
  std::filesystem::path scenario;
  ScheduleSet schedules = ScheduleSet::Best;
};

struct ExploreOptions {
  jobs::Setup setup;
  SearchSettings search;
  std::vector<std::string> workloads;
  std::filesystem::path designs;
  std::optional<std::string> objective;
  std::optional<double> tokensPerSecond;
};

struct StudyOptions {
  jobs::Setup setup;
  SearchSettings search;
  std::vector<std::string> workloads;
  std::vector<std::string> presets;
  std::vector<std::string> targets{"cpu"};
  std::vector<std::string> precisions{"fp32", "bf16", "int8", "int32"};
  std::optional<StudyId> resumed;
  std::optional<StudyId> shown;
  std::optional<std::filesystem::path> csv;
  std::optional<std::filesystem::path> html;
  Existing existing = Existing::Refuse;
};

struct ExportOptions {
  jobs::Setup setup;
  std::filesystem::path out;
  std::string kernel;
  std::string name;
  ScheduleSet schedules = ScheduleSet::Best;
  Existing existing = Existing::Refuse;
};

struct RerunOptions {
  jobs::Setup setup;
  std::filesystem::path folder;
};

struct ExportSchedulesOptions {
  std::filesystem::path project = defaultProjectPath();
  std::filesystem::path out;
  Existing existing = Existing::Refuse;
};

struct ImportSchedulesOptions {
  std::filesystem::path project = defaultProjectPath();
  std::filesystem::path file;
  Existing existing = Existing::Refuse;
};

struct ExportTrialsOptions {
  std::filesystem::path project = defaultProjectPath();
  RunId run = 0;
  std::string kernel;
  std::optional<jobs::TrialFormat> format;
  std::filesystem::path out;
  Existing existing = Existing::Refuse;
};

struct TargetsOptions {};

struct SelfTestOptions {
  jobs::Setup setup;
  jobs::SelfTestSettings settings;
};

struct WorkerOptions {};

}  // namespace temper::cli
