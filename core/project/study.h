#pragma once

#include <nlohmann/json_fwd.hpp>

#include <algorithm>
#include "core/project/records.h"

/// A portability study: workloads in several precisions, each tuned on several targets.
namespace temper {

using StudyId = int64_t;

enum class CellStatus : uint8_t { Pending, Done, Failed };

inline std::string_view nameOf(CellStatus status) {
  constexpr std::array<std::string_view, 3> kNames{"pending", "done", "failed"};
  return kNames.at(static_cast<size_t>(status));
}

struct StudiedWorkload {
  std::string title;  ///< A user's text.
  std::string source;
};

/// What is to be measured. It holds no worker's command.
struct StudyPlan {
  std::vector<StudiedWorkload> workloads;
  std::map<std::string, int64_t> dims;  ///< For each workload that has them.
  std::vector<std::string> precisions;
  /// Each may end in "@N", for the user's Nth worker alone, or in "@local".
  std::vector<std::string> targets;
  int threads = 0;
  int cores = 0;
  SearchSettings search;  ///< Of each cell.
};

/// A target's model under the best schedules of another target of its kind.
struct Transfer {
  int from = 0;                ///< An index into the plan's targets.
  std::optional<double> loss;  ///< How much longer it takes than under its own, as a share. Nothing if it fails.
  int adapted = 0;             ///< Kernels whose schedule is illegal here, and gave way to the nearest legal one.
  std::string message;
};

/// Of the whole workload.
struct CellFigures {
  Machine machine;
  std::string library;
  std::optional<double> libraryMs;
  std::optional<double> defaultMs;
  double tunedMs = 0;
  std::optional<double> rooflineMs;
  Deviation error;  ///< Of the tuned outputs, against the float64 reference of the model as it was written.
  double jitMs = 0;
  std::optional<double> aotMs;
  std::vector<Schedule> schedules;
  std::optional<Interval> tunedInterval;  ///< As in Confirmation.
  bool seeded = false;

  std::optional<Speedup> speedup() const { return speedupOf({defaultMs, Interval()}, {tunedMs, tunedInterval}); }
  std::optional<double> rooflineShare() const {
    return rooflineMs && tunedMs > 0 ? std::optional(*rooflineMs / tunedMs) : std::nullopt;
  }
};

/// One workload in one precision on one target.
struct StudyCell {
  std::optional<RunId> run;
  std::optional<CellFigures> figures;
  std::optional<std::vector<Transfer>> transfers;  ///< Once they have been measured.
  std::string message;                             ///< Why it failed, or what it lacks.

  CellStatus status() const {
    return figures ? CellStatus::Done : message.empty() ? CellStatus::Pending : CellStatus::Failed;
  }
};

struct StudyRow {
  StudiedWorkload workload;
  std::string precision;
  std::vector<StudyCell> cells;  ///< One for each target.

  /// The harmonic mean of the cells' shares of their rooflines, once each has one.
  std::optional<double> portability() const;
  bool seeded() const {
    return std::ranges::any_of(cells, [](const StudyCell& cell) { return cell.figures && cell.figures->seeded; });
  }
};

struct StudyRecord {
  StudyId id = 0;
  std::string created;  ///< ISO 8601, in UTC.
  StudyPlan plan;
  std::vector<StudyRow> rows;  ///< Each workload in each precision.

  bool finished() const;
};

// NOLINTBEGIN(readability-identifier-naming): nlohmann::json looks these names up.
void to_json(nlohmann::json& to, const StudyPlan& value);
void from_json(const nlohmann::json& from, StudyPlan& value);
// NOLINTEND(readability-identifier-naming)

bool isSamePlan(const StudyPlan& first, const StudyPlan& second);

}  // namespace temper
