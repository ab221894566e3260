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

json budgetJson(const Budget& budget) {
  return json::array({orNull(budget.trials), orNull(budget.seconds), orNull(budget.converge)});
}

Budget budgetIn(const json& stored) {
  return {optionalIn<int64_t>(stored.at(0)), optionalIn<double>(stored.at(1)), optionalIn<int64_t>(stored.at(2))};
}

void restoreJob(const json& recipe, const Catalog& catalog, JobRunner& runner) {
  const std::string kind = recipe.at("kind");
  if (kind == "resume") {
    const RunRecord* run = withId(catalog.runs, recipe.at("run"));
    const Budget budget = budgetIn(recipe.at("budget"));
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
                                     .budget = budgetIn(recipe.at("budget")),
                                     .reuse = recipe.at("reuse"),
                                     .kernel = recipe.at("kernel"),
                                     .start = recipe.at("start")},
                        .fusion = recipe.at("fusion")};
  const json& more = recipe.at("more");
  if (kind == "selfTest")
    return runner.selfTest(choices, {.kernels = more.at(0), .schedules = more.at(1), .seed = more.at(2)});
  const ModelRecord* model = withId(catalog.models, recipe.at("model"));
  if (!model || model->fingerprint != recipe.at("fingerprint").get<std::string>()) return;
  choices.model = *model;
  choices.goal = {.objective = recipe.at("objective"), .limits = recipe.at("limits")};
  if (kind == "tune") runner.tune(choices);
  if (kind == "compare") runner.compare(choices, more.at(0), more.at(1));
  if (kind == "profile") runner.profile(choices, static_cast<ScheduleSet>(more.at(0).get<int>()), more.at(1));
  if (kind == "generate") runner.generate(choices, {.ids = more.at(0), .length = more.at(1), .tokens = more.at(2)});
  if (kind == "compute") runner.compute(choices, {more.at(0), more.at(1), optionalIn<double>(more.at(2))});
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
          {"budget", budgetJson(settings.budget)},
          {"reuse", settings.reuse},
          {"kernel", settings.kernel},
          {"start", settings.start},
          {"objective", goal.objective},
          {"limits", goal.limits},
          {"more", std::move(more)}};
}

json recipeOfResuming(RunId run, const Budget& budget) {
  return {{"kind", "resume"}, {"run", run}, {"budget", budgetJson(budget)}};
}

void saveQueue(const std::filesystem::path& project, const std::deque<Job>& jobs) {
  json recipes = json::array();
  for (const Job& job : jobs) {
    // One that has made its run goes on with that.
    const json recipe = job.resumption && job.run ? recipeOfResuming(*job.run, {}) : job.recipe;
    if (!recipe.is_null()) recipes.push_back(recipe);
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
