// The files that people write or edit.
#include "tests/support/files.h"

#include "app/jobs/export/schedule_file.h"
#include "app/jobs/lessons/lesson_file.h"
#include "backends/npu/description.h"
#include "backends/npu/scenario.h"
#include "backends/recorded/recorded_space.h"
#include "backends/targets.h"
#include "core/tuning/capabilities.h"
#include "tests/fuzz/parsers.h"

namespace temper::test {
namespace {

using Seeds = std::vector<std::string>;

const Kernel& smallMatMul() {
  static const Kernel kernel = loadModel({"matmul:m=5,n=9,k=7"}).plan.kernels.front().kernel;
  return kernel;
}

std::string released(const char* name) { return readFile(dataPath("projects/format-5") / name); }

}  // namespace

Parser recordedParser() {
  const auto read = [](std::string_view bytes) {
    recorded::RecordedSpace recording(scratchFile(bytes.starts_with('{') ? "space.json" : "space.csv", bytes));
    const Space& space = recording.space();
    for (const Point& point : *space.listed) recording.measure({.schedule = space.scheduleAt(point)});
  };
  return {
      "recorded", read, [] {
        return Seeds{
            "tile,order,status,time_ms,gflops\n8,mn,ok,1.5,7\n16,mn,ok,0.25,42\n16,nm,fail,,\n1024,nm,ok,1200.125,1\n",
            "\xef\xbb\xbfTimings;;\r\ntile;\"order\";Time (us)\r\n8;mn;1,5\r\n16;nm;\r\n1.024;nm;1.200,125\r\n",
            R"({"device_name": "G", "tune_params_keys": ["tile", "order"], "tune_params": {"tile": [8, 16], "order": ["mn"]},
                    "objective": "time", "cache": {"8,mn": {"tile": 8, "order": "mn", "time": 1.5, "times": [1.4, 1.6]},
                    "16,mn": {"tile": 16, "order": "mn", "time": "CompilationFailedConfig"}}})",
            R"({"metadata": {"timeunit": "seconds"}, "results": [{"configuration": {"tile": 8}, "invalidity": "correct",
                    "times": {"runtimes": [0.1, 0.2]}, "measurements": [{"name": "time", "value": 0.15, "unit": "ms"}]},
                    {"configuration": {"tile": 16}, "invalidity": "runtime", "measurements": []}]})"};
      }};
}

Parser hardwareParser() {
  const auto read = [](std::string_view bytes) {
    const std::unique_ptr<Target> target = makeTarget("npu:" + scratchFile("npu.json", bytes).string());
    const Device device = target->localDevice(0);
    const double ms = capabilityOf<Simulator>(*target)->simulatedMs(
        smallMatMul(), target->space(smallMatMul(), device).defaults, device);
    ensure(ms > 0 && std::isfinite(ms), "a description that is accepted gives a time");
  };
  return {"hardware", read, [] {
            Seeds seeds{released("npu.json")};
            for (const auto& [name, text] : npu::builtInDescriptions()) seeds.emplace_back(text);
            return seeds;
          }};
}

Parser scenarioParser() {
  const auto read = [](std::string_view bytes) {
    scratchFile("npu.json", R"({"base": "edge"})");
    npu::readScenario(scratchFile("scenario.json", bytes));
  };
  return {"scenarios", read, [] {
            return Seeds{released("scenario.json"),
                         R"({"npu": {"base": "edge"}, "share": "cores", "cores": 3, "seed": 1,
              "tenants": [{"name": "a", "workload": "gpt2", "dims": {"sequence": 8}, "cores": 2, "per_second": 5}]})"};
          }};
}

Parser scheduleParser() {
  const auto read = [](std::string_view bytes) {
    static const std::unique_ptr<Target> target = makeTarget("npu:edge");
    static const Space space = target->space(smallMatMul(), target->localDevice(0));
    const std::vector<StoredSchedule> schedules = jobs::readScheduleFile(scratchFile("schedules.json", bytes));
    for (const StoredSchedule& kept : schedules) {
      const std::optional<Schedule> adopted = space.adopt(kept.best.schedule);
      ensure(!adopted || !space.whyIllegal(*adopted), "a schedule that is adopted is legal");
    }
    const std::string written = jobs::scheduleFileOf(schedules);
    ensure(jobs::scheduleFileOf(jobs::readScheduleFile(scratchFile("schedules.json", written))) == written,
           "it reads what it writes");
  };
  return {"schedules", read, [] {
            Seeds seeds;
            for (const StoredSchedule& kept :
                 jobs::readScheduleFile(scratchFile("schedules.json", released("schedules.json"))))
              seeds.push_back(jobs::scheduleFileOf({&kept, 1}));
            return seeds;
          }};
}

Parser lessonParser() {
  const auto read = [](std::string_view bytes) {
    const jobs::Lesson lesson = jobs::lessonIn(bytes);
    if (!lesson.stored) return;
    const std::string written = jobs::fileTextOf(lesson);
    ensure(jobs::fileTextOf(jobs::lessonIn(written)) == written, "it reads what it writes");
    const Landscape landscape = lesson.stored->landscape.withLossLimit(lesson.settings.lossLimit);
    if (!lesson.settings.searches.configs.empty())
      jobs::seedStatisticsOf(landscape, lesson.settings.searches, 0, lesson.settings.seed, 1, lesson.settings.start);
  };
  return {"lessons", read, [] {
            Seeds seeds;
            for (const auto& [name, text] : jobs::lessonFiles()) seeds.emplace_back(text);
            return seeds;
          }};
}

}  // namespace temper::test
