#pragma once

#include "app/jobs/execute.h"
#include "app/jobs/selftest.h"
#include "app/jobs/trial_file.h"

namespace temper::cli {

struct StudyArguments {
  std::vector<std::string> workloads;
  std::vector<std::string> presets;
  std::vector<std::string> targets{"cpu"};
  std::vector<std::string> precisions{"fp32", "bf16", "int8", "int32"};
  std::optional<StudyId> resumed;
  std::optional<StudyId> shown;
  std::optional<std::filesystem::path> csv;
  std::optional<std::filesystem::path> html;
};

/// A command line, read and checked. Each command looks only at the part that it takes.
struct Arguments {
  std::string command;
  bool json = false;
  jobs::Setup setup;
  bool projectGiven = false;
  SearchSettings search;
  RunId run = 0;
  std::vector<std::string> strategies;
  int seeds = 5;
  double withinPercent = 5;
  ComparisonId comparison = 0;
  std::filesystem::path scenario;
  std::filesystem::path out;
  std::optional<std::filesystem::path> trace;
  jobs::Schedules schedules = jobs::Schedules::Best;
  int repeat = 20;
  bool listTrials = false;
  jobs::SelfTestSettings selfTest;
  std::optional<double> tolerance;
  std::string kernel;
  std::map<std::string, std::string> knobs;
  std::string print;
  bool unpin = false;
  std::filesystem::path file;
  Existing existing = Existing::Refuse;
  std::string name;
  std::optional<jobs::TrialFormat> trialFormat;
  StudyArguments study;
};

/// Gives nothing after it has printed the help or the version. Throws InputError.
std::optional<Arguments> parseArguments(int count, const char* const* words);

}  // namespace temper::cli
