// JobRunner's jobs that leave nothing in the project, and end with a report.

#include <QFileInfo>

#include "app/gui/state/job_runner.h"
#include "app/gui/support/text.h"
#include "core/tuning/json.h"

namespace temper::gui {
namespace {

/// The next window may start in another folder.
std::filesystem::path lasting(const std::filesystem::path& path) { return path.empty() ? path : absolute(path); }

}  // namespace

void JobRunner::compute(const TuningChoices& choices, const DataChoices& folders) {
  jobs::Setup setup = setupFor(choices);
  setup.workload = withData(setup.workload, folders.data);
  const LiveText subject = subjectOf(choices);
  const LiveText title = LIVE(tr("Run %1").arg(subject()));
  add({title,
       [=, this](const jobs::Control& control) -> Continuation {
         const jobs::Computed computed = jobs::compute(setup, folders.out, folders.tolerance.has_value(), control);
         QStringList lines{tr("The outputs are in these files:")};
         for (const jobs::OutputFile& file : computed.files) lines << toQString(file.path);
         lines << QString() << tr("Kernels with tuned schedules: %1").arg(computed.chosen.tunedKernels);
         if (computed.model->seeded) lines << Text::seededWeights();
         if (computed.precisionCost) lines << Text::of(*computed.precisionCost);
         if (folders.tolerance) {
           const double largest = computed.largestDifference.value();
           lines << (largest > *folders.tolerance ? tr("They are NOT as expected: the largest difference is %1.")
                                                  : tr("They are as expected: the largest difference is %1."))
                        .arg(QLocale().toString(largest, 'g', 3));
         }
         return [=, this] { emit reported(title(), lines.join('\n')); };
       },
       {},
       {},
       recipeFor("compute", choices,
                 nlohmann::json::array({lasting(folders.data), lasting(folders.out), orNull(folders.tolerance)}))});
}

void JobRunner::train(const TuningChoices& choices, const DataChoices& folders,
                      const jobs::TrainingSettings& settings) {
  jobs::Setup setup = setupFor(choices);
  setup.workload = withData(setup.workload, folders.data);
  const LiveText subject = subjectOf(choices);
  const LiveText title = LIVE(tr("Train %1").arg(subject()));
  add({title,
       [=, this](const jobs::Control& control) -> Continuation {
         const jobs::Computed computed = jobs::train(setup, folders.out, settings, control);
         QStringList lines{tr("The loss, the gradients and the new weights are in %1").arg(toQString(folders.out))};
         if (computed.model->seeded) lines << Text::seededWeights();
         lines << QString();
         for (int step = 0; const double loss : computed.losses)
           lines << tr("Step %1: loss %2").arg(Text::count(++step), QLocale().toString(loss));
         return [=, this] { emit reported(title(), lines.join('\n')); };
       },
       {},
       {},
       recipeFor("train", choices,
                 nlohmann::json::array({lasting(folders.data), lasting(folders.out), orNull(settings.steps),
                                        orNull(settings.learningRate)}))});
}

void JobRunner::generate(const TuningChoices& choices, const jobs::Prompt& prompt) {
  jobs::Setup setup = setupFor(choices);
  if (!setup.workload.dims.contains(kContextDimension))
    setup.workload = {.source = setup.workload.source, .variant = setup.workload.variant};
  const LiveText subject = subjectOf(choices);
  const LiveText title = LIVE(tr("Generate with %1").arg(subject()));
  add({title,
       [=, this](const jobs::Control& control) -> Continuation {
         const jobs::Generation generation = jobs::generate(setup, prompt, control);
         QStringList ids;
         for (const int64_t id : generation.ids) ids << QString::number(id);
         QStringList lines{ids.join(", "), QString(),
                           tr("Prefill: %1").arg(Text::tokenRate(generation.prefillTokensPerSecond))};
         if (const auto rate = generation.decodeTokensPerSecond) lines << tr("Decode: %1").arg(Text::tokenRate(*rate));
         lines << tr("KV cache %1").arg(Text::bytes(cacheBytesOf(generation.model->plan)))
               << Text::timeSource(generation.machine);
         if (generation.model->seeded) lines << Text::seededWeights();
         return [=, this] { emit reported(title(), lines.join('\n')); };
       },
       {},
       {},
       recipeFor("generate", choices, nlohmann::json::array({prompt.ids, prompt.length, prompt.tokens}))});
}

void JobRunner::selfTest(const TuningChoices& choices, const jobs::SelfTestSettings& settings) {
  const LiveText title = LIVE(tr("Self-test of %1").arg(Text::target(choices.target)));
  add({title,
       [=, this, setup = setupFor(choices)](const jobs::Control& control) -> Continuation {
         const jobs::SelfTestReport report = jobs::selfTest(setup, settings, control);
         QStringList lines{tr("Passed: %1. Failed: %2.").arg(report.passed).arg(report.failures.size()),
                           Text::of(report.machine)};
         for (const auto& [seed, kernel, schedule, failure] : report.failures) {
           lines << QString() << tr("Seed %1: %2").arg(seed).arg(toQString(kernel)) << toQString(textOf(schedule))
                 << Text::of(failure);
         }
         return [=, this] { emit reported(title(), lines.join('\n')); };
       },
       {},
       {},
       recipeFor("selfTest", choices, nlohmann::json::array({settings.kernels, settings.schedules, settings.seed}))});
}

void JobRunner::exportCode(const TuningChoices& choices, const jobs::ExportChoices& chosen,
                           const std::filesystem::path& data, bool onWorkers) {
  jobs::Setup setup = setupFor(choices);
  if (!onWorkers) setup.workers.clear();
  if (!setup.planOf) setup = jobs::withPlanFor(chosen.schedules, setup);
  setup.workload.data.reset();
  if (!data.empty()) setup.workload = withData(setup.workload, data);
  const LiveText subject = subjectOf(choices);
  const LiveText title = LIVE(tr("Export %1").arg(subject()));
  add({title,
       [=, this](const jobs::Control& control) -> Continuation {
         const Model model = jobs::load(setup);
         const jobs::Exported exported = jobs::exportCode(setup, model, chosen, control);
         QStringList lines{tr("Kernels with tuned schedules: %1 of %2. README.md says how to use these files:")
                               .arg(exported.tunedKernels)
                               .arg(exported.kernels),
                           {}};
         for (const std::filesystem::path& file : exported.files) lines << toQString(file);
         lines << QString();
         for (const std::string& pinned : exported.pinnedKernels)
           lines << tr("%1 is pinned, and not tuned.").arg(toQString(pinned));
         if (model.seeded) lines.front() += '\n' + Text::seededWeights();
         return [=, this] { emit reported(title(), lines.join('\n')); };
       },
       {},
       {},
       recipeFor("export", choices,
                 nlohmann::json::array({lasting(chosen.folder), static_cast<int>(chosen.existing), chosen.kernel,
                                        chosen.name, static_cast<int>(chosen.schedules), lasting(data), onWorkers}))});
}

void JobRunner::rerun(const std::filesystem::path& folder) {
  const LiveText title = LIVE(tr("Simulate %1").arg(QFileInfo(folder).fileName()));
  add({title,
       [=, this, setup = setupFor({})](const jobs::Control& control) -> Continuation {
         const jobs::Rerun result = jobs::rerun(setup, folder, control);
         const QString verdict = !result.largestDifference
                                     ? tr("Functional simulation was skipped, since it would take too long.")
                                     : (result.right ? tr("The outputs are right: the largest difference is %1.")
                                                     : tr("The outputs are WRONG: the largest difference is %1."))
                                           .arg(QLocale().toString(*result.largestDifference, 'g', 3));
         QStringList lines{
             tr("%1, in %2 simulated cycles").arg(Text::milliseconds(result.latencyMs), Text::count(result.cycles)),
             verdict};
         if (result.seeded) lines << Text::seededWeights();
         return [=, this] { emit reported(title(), lines.join('\n')); };
       },
       {},
       {},
       recipeFor("rerun", {}, lasting(folder))});
}

void JobRunner::serve(const std::filesystem::path& scenario, ScheduleSet schedules) {
  add({LIVE(tr("Serve %1").arg(QFileInfo(scenario).fileName())),
       [=, this, setup = setupFor({})](const jobs::Control& control) -> Continuation {
         return [=, this, result = jobs::simulate(setup, scenario, schedules, control)] {
           emit served(toQString(scenario), result);
         };
       },
       {},
       {},
       recipeFor("serve", {}, nlohmann::json::array({lasting(scenario), static_cast<int>(schedules)}))});
}

}  // namespace temper::gui
