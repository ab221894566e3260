#pragma once

#include <filesystem>

#include "core/tuning/measurer.h"

namespace temper::recorded {

struct Recording;

/// By a file's name, and for JSON by how it begins.
bool isRecordedSpace(const std::string& source);

/// A tuning space that was measured once and for all. Its Space knows which schedules there are, but neither their
/// times nor which of them fail: only `measure` tells that. The order of the file's rows and columns does not matter.
class RecordedSpace final : public Measurer {
public:
  /// Reads CSV, a Kernel Tuner cache or T4 results, with or without gzip. Throws InputError.
  explicit RecordedSpace(const std::filesystem::path& file);

  Outcome measure(const Candidate& candidate) override;

  const Space& space() const { return space_; }
  const std::string& name() const { return name_; }
  /// What it was measured on, if the file says, and otherwise the file's name.
  const std::string& device() const { return device_; }
  const std::vector<std::string>& notes() const { return notes_; }
  /// Equal for files that hold the same schedules and times.
  const std::string& fingerprint() const { return fingerprint_; }
  double optimumMs() const { return optimumMs_; }
  int64_t failures() const;

private:
  void take(const Recording& recording);

  Space space_;
  std::vector<Outcome> outcomes_;  ///< For each of the Space's listed points.
  std::string name_;
  std::string device_;
  std::vector<std::string> notes_;
  std::string fingerprint_;
  double optimumMs_ = 0;
};

}  // namespace temper::recorded
