#include "app/jobs/study/study.h"

#include "app/jobs/study/study_cell.h"
#include "app/jobs/tuning/tune.h"
#include "backends/worker/secrets.h"
#include "core/graph/interpreter.h"
#include "core/import/messages.h"

namespace temper::jobs {
namespace {

Backend backendOf(const std::string& target) { return splitTarget(target).first.backend(); }

/// As it may be stored.
std::optional<std::string> failureOf(const Setup& setup, const std::function<void()>& work) {
  try {
    work();
    return std::nullopt;
  } catch (const Interrupted&) {
    throw;
  } catch (const Error& error) {
    return worker::withoutCommands(error.what(), setup.workers);
  }
}

class StudyRunner {
public:
  StudyRunner(const Setup& setup, StudyId id, const Control& outer)
      : setup_(setup), project_(setup.project, Project::Missing::Refuse), study_(project_.study(id)), control_(outer) {
    control_.report = [this, &outer](Progress progress) {
      // At once, so that a kill leaves no run that the study does not know of.
      if (progress.run && std::exchange(cell().run, progress.run) != progress.run) store();
      progress.runNumber = row_ * targetCount() + target_ + 1;
      progress.runCount = static_cast<int>(study_.rows.size()) * targetCount();
      outer.report(progress);
    };
  }

  void work() {
    if (study_.finished()) return;
    for (const std::string& target : study_.plan.targets)
      within([&] { return target; }, [&] { return setupFor(setup_, study_.plan, target); });
    if (const auto why = whyStale(project_, study_, setup_, control_.stop)) {
      throw InputError("study {} cannot go on, since {}. Give it the same files and --worker, or start another.",
                       study_.id, *why);
    }
    for (row_ = 0; row_ < std::ssize(study_.rows); ++row_) {
      model_.reset();
      if (row_ % study_.plan.precisions.size() == 0) {
        workload_.reset();
        expected_.reset();
      }
      for (target_ = 0; target_ < targetCount(); ++target_) {
        if (cell().figures) continue;
        if (const std::optional<std::string> failure = failureOf(setup_, [this] { measure(); })) {
          cell().message = *failure;
          store();
        }
      }
      for (target_ = 0; target_ < targetCount(); ++target_) {
        if (cell().figures) borrow();
      }
    }
  }

private:
  int targetCount() const { return static_cast<int>(study_.plan.targets.size()); }
  StudyRow& row() { return study_.rows[row_]; }
  StudyCell& cell() { return row().cells[target_]; }
  void store() { project_.setStudyCell(study_.id, row_, target_, cell()); }

  Setup setup() {
    if (!workload_) workload_ = workloadOf(study_.plan, row().workload);
    Setup own = setupFor(setup_, study_.plan, study_.plan.targets[target_]);
    own.workload = *workload_;
    own.precision = row().precision;
    return withPlanFor(ScheduleSet::Default, own);
  }

  const Model& model() { return model_ ? *model_ : model_.emplace(load(setup())); }

  void measure() {
    if (!std::exchange(cell().message, "").empty()) store();
    if (cell().run) {
      resume(setup(), *cell().run, {}, control_);
    } else {
      // No target starts from another's result, or what it loses with that would mean nothing.
      SearchSettings settings = study_.plan.search;
      settings.reuse = false;
      cell().run = tune(setup(), settings, control_);
    }
    control_.report({.phase = Phase::Running});
    TargetConnection connection(setup(), control_.stop);
    std::tie(cell().figures, cell().message) =
        figuresOf(project_, *cell().run, model(), connection, [this]() -> const auto& {
          return expected_ ? *expected_ : expected_.emplace(interpret(model().graph, inputsOf(model()), control_.stop));
        });
    store();
  }

  /// Times the schedules of each other target of its kind that it has not timed yet.
  void borrow() {
    std::vector<Transfer> transfers = cell().transfers.value_or(std::vector<Transfer>());
    std::erase_if(transfers, [](const Transfer& transfer) { return !transfer.loss; });
    const std::vector<std::string>& targets = study_.plan.targets;
    std::optional<TargetConnection> connection;
    for (int from = 0; from < targetCount(); ++from) {
      const std::optional<CellFigures>& other = row().cells[from].figures;
      if (from == target_ || !other || backendOf(targets[from]) != backendOf(targets[target_]) ||
          std::ranges::count(transfers, from, &Transfer::from) > 0)
        continue;
      cell().transfers.reset();
      control_.report({.phase = Phase::Running});
      Transfer& transfer = transfers.emplace_back();
      const std::optional<std::string> failure = failureOf(setup_, [&] {
        if (!connection) connection.emplace(setup(), control_.stop);
        transfer = transferOf(model(), *connection, cell().figures->schedules, other->schedules);
      });
      transfer.from = from;
      transfer.message = failure.value_or("");
    }
    if (cell().transfers) return;
    cell().transfers = std::move(transfers);
    store();
  }

  const Setup& setup_;
  Project project_;
  StudyRecord study_;
  Control control_;
  int row_ = 0;
  int target_ = 0;
  std::optional<Workload> workload_;
  std::optional<std::vector<Tensor>> expected_;  ///< The same in every precision.
  std::optional<Model> model_;
};

}  // namespace

void carryOutStudy(const Setup& setup, StudyId study, const Control& control) {
  StudyRunner(setup, study, control).work();
}

}  // namespace temper::jobs
