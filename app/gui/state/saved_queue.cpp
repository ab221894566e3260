#include "app/gui/state/saved_queue.h"

#include <QSettings>

#include "core/support/digest.h"
#include "core/tuning/json.h"

namespace temper::gui {
namespace {

using nlohmann::json;

QString settingsKeyOf(const std::filesystem::path& project) {
  return QString::fromStdString("queues/" + digestOf(project.string()));
}

template <typename T>
std::optional<T> optionalIn(const json& value) {
  return value.is_null() ? std::nullopt : std::optional(value.get<T>());
}

template <typename T>
T enumIn(const json& value) {
  return static_cast<T>(value.get<int>());
}

void restoreJob(const json& recipe, const Catalog& catalog, JobRunner& runner) {
  const std::string kind = recipe.at("kind");
  if (kind == "resume") {
    const RunRecord* run = withId(catalog.runs, recipe.at("run"));
    const Budget budget = recipe.at("budget");
    if (run && run->status != RunStatus::Running &&
        (run->status != RunStatus::Done || run->comparisonSlot || budget.hasLimit()))
      runner.resume(run->id, budget);
    return;
  }
  TuningChoices choices{.target = recipe.at("target").get<std::string>(),
                        .threads = recipe.at("threads"),
                        .settings = {.strategy = recipe.at("strategy"),
                                     .options = recipe.at("options"),
                                     .seed = recipe.at("seed"),
                                     .budget = recipe.at("budget"),
                                     .reuse = recipe.at("reuse"),
                                     .kernel = recipe.at("kernel"),
                                     .start = recipe.at("start"),
                                     .goal = recipe.at("searchGoal")},
                        .fusion = recipe.at("fusion")};
  const json& more = recipe.at("more");
  if (kind == "selfTest")
    return runner.selfTest(choices, {.kernels = more.at(0), .schedules = more.at(1), .seed = more.at(2)});
  if (kind == "explore") return runner.explore(jobs::explorationIn(more), choices.settings);
  if (kind == "study") return runner.study(more);
  if (kind == "resumeStudy") {
    if (withId(catalog.studies, more)) runner.resumeStudy(more);
    return;
  }
  if (kind == "rerun") return runner.rerun(more);
  if (kind == "serve") return runner.serve(more.at(0), enumIn<ScheduleSet>(more.at(1)));
  const ModelRecord* model = withId(catalog.models, recipe.at("model"));
  if (!model || model->fingerprint != recipe.at("fingerprint").get<std::string>()) return;
  choices.model = *model;
  choices.goal = recipe.at("goal").get<Goal>();
  if (kind == "tune") runner.tune(choices);
  if (kind == "compare") runner.compare(choices, more.at(0), more.at(1));
  if (kind == "profile") runner.profile(choices, enumIn<ScheduleSet>(more.at(0)), more.at(1));
  if (kind == "generate") runner.generate(choices, {.ids = more.at(0), .length = more.at(1), .tokens = more.at(2)});
  if (kind == "compute") runner.compute(choices, {more.at(0), more.at(1), optionalIn<double>(more.at(2))});
  if (kind == "export")
    runner.exportCode(
        choices, {more.at(0), enumIn<Existing>(more.at(1)), more.at(2), more.at(3), enumIn<ScheduleSet>(more.at(4))},
        more.at(5), more.at(6));
  if (kind == "train")
    runner.train(choices, {more.at(0), more.at(1)},
                 {.steps = optionalIn<int64_t>(more.at(2)), .learningRate = optionalIn<double>(more.at(3))});
}

}  // namespace

json recipeOf(const char* kind, const TuningChoices& choices, const Goal& goal, json more) {
  const SearchSettings& settings = choices.settings;
  return {{"kind", kind},
          {"model", choices.model ? choices.model->id : 0},
          {"fingerprint", choices.model ? choices.model->fingerprint : ""},
          {"target", choices.target.text()},
          {"threads", choices.threads},
          {"fusion", choices.fusion},
          {"strategy", settings.strategy},
          {"options", settings.options},
          {"seed", settings.seed},
          {"budget", settings.budget},
          {"reuse", settings.reuse},
          {"kernel", settings.kernel},
          {"start", settings.start},
          {"searchGoal", settings.goal},
          {"goal", goal},
          {"more", std::move(more)}};
}

json recipeOfResuming(RunId run, const Budget& budget) {
  return {{"kind", "resume"}, {"run", run}, {"budget", budget}};
}

void saveQueue(const std::filesystem::path& project, const std::deque<Job>& jobs) {
  json recipes = json::array();
  for (const Job& job : jobs) {
    // One that has made its run goes on with that.
    recipes.push_back(job.resumption && job.run ? recipeOfResuming(*job.run, {}) : job.recipe);
  }
  QSettings settings;
  const QString text = recipes.empty() ? QString() : QString::fromStdString(dumpJson(recipes));
  if (settings.value(settingsKeyOf(project)).toString() == text) return;
  text.isEmpty() ? settings.remove(settingsKeyOf(project)) : settings.setValue(settingsKeyOf(project), text);
}

void restoreQueue(const std::filesystem::path& project, const Catalog& catalog, JobRunner& runner) {
  try {
    for (const json& recipe : json::parse(QSettings().value(settingsKeyOf(project), "[]").toString().toStdString()))
      restoreJob(recipe, catalog, runner);
  } catch (const json::exception&) {
    throw InputError("the queue that the last window saved cannot be read, so it starts empty");
  }
}

}  // namespace temper::gui
