// Prints the landscape of the lesson on accuracy, as a lesson file: record_precisions DECODER TARGET TOKENS

#include <fmt/format.h>

#include "app/jobs/lessons/lesson_file.h"
#include "app/jobs/plan/plan_measurer.h"

using namespace temper;
using namespace temper::jobs;

int main(int count, char** words) try {
  if (count != 4) throw InputError("usage: record_precisions DECODER TARGET TOKENS");
  Setup setup{.workload = {words[1], {{"sequence", std::stoll(words[3])}}}, .target = std::string(words[2])};
  setup.precision = kMixedPrecision;
  setup.planOf = kDefaultPlan;
  const Model model = load(setup);
  PlanMeasurer measurer(setup, model, {});
  Goal goal{.limits = {{kKlFigure, kDefaultLossLimit}}};
  measurer.analyse(goal, 1, {});

  const std::vector<KnobValue> formats{"int4-b64", "int4-b32", "int5-b32", "int6-b32", "int8-b32", "bf16", "fp32"};
  const KnobValue head = "int8-b32";
  Landscape landscape{{"mlp", "", formats}, {"attention", "", formats}, Schedule{{"head", head}}};
  for (int index = 0; index < landscape.rows() * landscape.columns(); ++index) {
    const Schedule place = landscape.placeOf(index);
    Schedule plan;
    for (const PlanKnob& knob : measurer.analysis().value().knobs) {
      const auto mentions = [&](const char* part) { return knob.name.find(part) != std::string::npos; };
      if (knob.sensitivity)
        plan[knob.name] = mentions("mlp") ? place.at("mlp") : mentions("attn") ? place.at("attention") : head;
    }
    const Timed timed = std::get<Timed>(measurer.measure({.schedule = plan}));
    landscape.cells.push_back(
        {.state = Landscape::Cell::State::Timed, .ms = timed.ms, .loss = timed.figures.at(kKlFigure)});
    fmt::print(stderr, "{}: {:.3f} ms, KL {:.4f}\n", textOf(place), timed.ms, timed.figures.at(kKlFigure));
  }
  Lesson lesson;
  lesson.stored = {landscape, {}, model.name, measurer.connection().machine()};
  fmt::print("{}", fileTextOf(lesson));
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
