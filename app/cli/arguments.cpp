#include "app/cli/arguments.h"

#include <fmt/ranges.h>

#include "app/cli/help.h"
#include "app/cli/option_kinds.h"
#include "app/jobs/compare.h"
#include "app/jobs/study.h"
#include "app/jobs/tune.h"
#include "backends/targets.h"
#include "core/passes/precision.h"
#include "core/support/error.h"
#include "search/strategy.h"

namespace temper::cli {
namespace {

constexpr int kMaxRepeats = 1'000'000;

std::string describeStrategies() {
  std::string text = "Strategies, and their options for --set:";
  for (const StrategyKind& kind : strategyKinds()) {
    text += fmt::format("\n  {}: {}", kind.name, kind.help);
    for (const Option& option : kind.options) {
      text += fmt::format("\n    {:<26}{}", option.name + "=" + textOf(option.fallback), option.help);
      if (std::holds_alternative<int64_t>(option.fallback) || std::holds_alternative<double>(option.fallback)) {
        text += fmt::format(" ({} to {})", option.low, option.high);
      }
      for (const OptionChoice& choice : option.choices) {
        if (choice.implies.empty()) continue;
        text += fmt::format("\n      {}={} means", option.name, choice.name);
        for (const auto& [name, value] : choice.implies) text += fmt::format(" {}={}", name, value);
      }
    }
  }
  return text;
}

/// Declares the commands, whose options write into one Arguments.
class Grammar {
public:
  Grammar(CLI::App& app, Arguments& arguments) : app_(app), arguments_(arguments) {
    addWorkload(add("inspect", "Show a model's inputs, kernels, FLOPs and memory"));
    declareExplain();
    declarePin();
    declareRun();
    declareTune();
    declareResume();
    declareCompare();
    declareStandings();
    declareProfile();
    declareSimulate();
    declareStudy();
    declareExport();
    declareExchanges();
    addProject(add("runs", "List the project's runs"));
    declareShow();
    add("targets", "List the targets, and why one is unavailable");
    declareSelfTest();
    app_.add_subcommand("worker", "Measure for another Temper, over standard input and output");
  }

private:
  CLI::App& add(const std::string& name, const std::string& help) {
    CLI::App& command = *app_.add_subcommand(name, help);
    command.add_flag("--json", arguments_.json, "Print the result as JSON");
    return command;
  }

  void addProject(CLI::App& command) {
    addPath(command, "--project", arguments_.setup.project, "The project (default: the one that the window opens)")
        ->type_name("FILE");
  }

  void addTarget(CLI::App& command) {
    command.add_option("--target", arguments_.setup.target, "One of `temper targets`, or npu:FILE.json (default: cpu)")
        ->type_name("NAME");
    addWidth(command);
  }

  void addWidth(CLI::App& command) {
    addNumber(command, "--threads", arguments_.setup.threads, 1, jobs::kMostThreads,
              "Threads (default: one for each core)");
    addNumber(command, "--cores", arguments_.setup.cores, 1, kMostNpuCores,
              "Of an NPU (default: 1, or what its file says)");
  }

  void addDimensions(CLI::App& command) {
    addPairs(command, "--dim", "NAME=N", "The value of a symbolic dimension; repeatable",
             [&dims = arguments_.setup.workload.dims](const std::string& name, const std::string& value) {
               dims[name] = parseNumber<int64_t>("--dim " + name, value, 0, kLargest);
             });
  }

  void addWorkload(CLI::App& command) {
    Workload& workload = arguments_.setup.workload;
    command
        .add_option("workload", workload.source,
                    fmt::format("A Hugging Face folder, an ONNX file, a config.json, a recorded space, a block such as "
                                "matmul:m=128,n=3072,k=768, or a built-in model: {}",
                                fmt::join(builtInModels(), ", ")))
        ->required()
        ->type_name("");
    addDimensions(command);
    addPath(command, "--data", workload.data,
            "Real inputs, which also give the dimensions: a folder of input_N.pb or NAME.npy, or of such folders")
        ->type_name("DIR");
    const auto choose = [&precision = arguments_.setup.precision](const std::string& name) {
      precision = CLI::detail::to_lower(name);
      precisionNamed(precision);
    };
    command
        .add_option_function<std::string>(
            "--precision", choose, fmt::format("{} (default: the model's own)", fmt::join(kPrecisionNames, ", ")))
        ->type_name("NAME");
    addTarget(command);
    addProject(command);
  }

  void addWorker(CLI::App& command) {
    command.add_option("--worker", arguments_.setup.workers, "A shell command that starts `temper worker`; repeatable")
        ->type_name("COMMAND")
        ->allow_extra_args(false);
    addNumber(command, "--timeout", arguments_.setup.timeoutSeconds, 0.01, kMaxSeconds,
              fmt::format("When a kernel counts as hung, besides an allowance for its size (default: {})",
                          arguments_.setup.timeoutSeconds));
  }

  void addBudget(CLI::App& command) {
    Budget& budget = arguments_.search.budget;
    addNumber<int64_t>(command, "--trials", budget.trials, 1, kLargest, "The run's trials in all, over every kernel");
    addNumber(command, "--time", budget.seconds, 0.001, kMaxSeconds, "How long the whole run may take");
    addNumber<int64_t>(command, "--converge", budget.converge, 1, kLargest,
                       "Leave a kernel after this many trials in a row without a gain of 1%");
  }

  void addSearch(CLI::App& command, const std::string& seedHelp) {
    SearchSettings& search = arguments_.search;
    addPairs(command, "--set", "NAME=VALUE", "An option of the strategy; repeatable",
             [&search](const std::string& name, const std::string& value) { search.options[name] = value; });
    addNumber<uint64_t>(command, "--seed", search.seed, 0, kLargest, seedHelp);
    addBudget(command);
    addWorker(command);
    command.footer(fmt::format("With no budget, a run stops after {} s or {} trials for each kernel.\n\n{}",
                               jobs::kDefaultSeconds, jobs::kDefaultTrialsPerKernel, describeStrategies()));
  }

  void addStrategy(CLI::App& command) {
    std::string& strategy = arguments_.search.strategy;
    command
        .add_option("--strategy", strategy,
                    "With any options, as in evolutionary:preset=ansor (default: " + strategy + ")")
        ->type_name("NAME");
  }

  void addForce(CLI::App& command, const std::string& help = "Replace files that are in the way") {
    command.add_flag_callback("--force", [this] { arguments_.existing = Existing::Replace; }, help);
  }

  void addWithin(CLI::App& command) {
    addNumber(command, "--within", arguments_.withinPercent, 0.0, 1000.0,
              fmt::format("Count the trials and seconds to come this near the best known (default: {})",
                          arguments_.withinPercent))
        ->type_name("PERCENT");
  }

  void addRun(CLI::App& command) {
    addNumber<int64_t>(command, "run", arguments_.run, 1, kLargest, "A number from `temper runs`")->required();
    addProject(command);
  }

  void addKnobs(CLI::App& command, const std::string& kernelHelp, const std::string& knobHelp) {
    command.add_option("--kernel", arguments_.kernel, kernelHelp)->type_name("NAME");
    addPairs(command, "--knob", "NAME=VALUE", knobHelp + "; repeatable",
             [&knobs = arguments_.knobs](const std::string& name, const std::string& value) { knobs[name] = value; });
  }

  void declarePin() {
    CLI::App& command = add("pin", "Check and time a schedule, and make a kernel use it whatever a search finds");
    addWorkload(command);
    addKnobs(command, "One of those that `temper inspect` lists", "Changes the schedule that `temper explain` shows");
    command.add_flag("--remove", arguments_.unpin, "Go back to the best that a search found")->excludes("--knob");
    addWorker(command);
  }

  void declareExplain() {
    CLI::App& command = add("explain", "Show a schedule's knobs, loops, working sets and code, without running it");
    addWorkload(command);
    addKnobs(command, "One of those that `temper inspect` lists",
             "Changes the pinned schedule, or the best known, or else the default");
    command.add_option("--print", arguments_.print, "Print only the source with its headers, or only the assembly")
        ->check(CLI::IsMember({"source", "assembly"}).description(""))
        ->type_name("source|assembly");
    command.footer(fmt::format("These targets need no GPU: {}", fmt::join(architectureTargets(), ", ")));
  }

  void declareRun() {
    CLI::App& command = add("run", "Compute a model's outputs, with the project's best schedules");
    addWorkload(command);
    command.get_option("--data")->required();
    addPath(command, "--out", arguments_.out, "Where the outputs go")->required()->type_name("DIR");
    addNumber(command, "--tolerance", arguments_.tolerance, 0.0, kMaxSeconds,
              "Fail unless each output is this near to the data folder's output_N.pb or NAME.npy")
        ->type_name("X");
    addWorker(command);
  }

  void declareTune() {
    CLI::App& command = add("tune", "Search for each kernel's best schedule");
    SearchSettings& search = arguments_.search;
    addWorkload(command);
    addStrategy(command);
    command.add_flag_callback(
        "--no-reuse", [&search] { search.reuse = false; }, "Take no hints from the project's best schedules");
    addKnobs(command, "Search only this kernel",
             "With --kernel, first try the schedule that `temper explain` shows for this");
    addSearch(command, "Of the search's random choices (default: 0)");
  }

  void declareCompare() {
    CLI::App& command = add("compare", "Race strategies on equal budgets, over several seeds");
    addWorkload(command);
    for (const StrategyKind& kind : strategyKinds()) arguments_.strategies.push_back(kind.name);
    addList(command, "--strategies", arguments_.strategies,
            "Each with any options of its own, as in codsa,evolutionary:preset=ansor (default: all)");
    addNumber(command, "--seeds", arguments_.seeds, 1, jobs::kMostSeeds,
              fmt::format("Runs of each strategy (default: {})", arguments_.seeds));
    addWithin(command);
    addSearch(command, "The first seed (default: 0)");
  }

  void declareStandings() {
    CLI::App& command = add("standings", "Show a stored comparison");
    addNumber<int64_t>(command, "comparison", arguments_.comparison, 1, kLargest, "A number from `temper runs`")
        ->required();
    addWithin(command);
    addProject(command);
  }

  void declareResume() {
    CLI::App& command =
        add("resume",
            "Continue a stopped or killed run, with any comparison that it is part of, or give a run a larger budget");
    addRun(command);
    addBudget(command);
    addWorker(command);
  }

  void declareProfile() {
    CLI::App& command = add("profile", "Time the whole model, kernel by kernel");
    addWorkload(command);
    addNumber(command, "--repeat", arguments_.repeat, 1, kMaxRepeats,
              fmt::format("Forward passes (default: {})", arguments_.repeat));
    addPath(command, "--trace", arguments_.trace, "Write the timeline for Perfetto")->type_name("FILE");
    addSchedules(command);
    addWorker(command);
  }

  void addSchedules(CLI::App& command) {
    const auto choose = [&schedules = arguments_.schedules](const std::string& name) {
      using enum jobs::Schedules;
      const std::map<std::string, jobs::Schedules> kinds{
          {"best", Best}, {"default", Default}, {"vendor-like", VendorLike}};
      if (!kinds.contains(name)) throw InputError("--schedules is best, default or vendor-like, not \"{}\"", name);
      schedules = kinds.at(name);
    };
    command.add_option_function<std::string>("--schedules", choose, "Default: best. vendor-like is for NPUs.")
        ->type_name("best|default|vendor-like");
  }

  void declareSimulate() {
    CLI::App& command = add("simulate", "Serve several models on one simulated NPU");
    addPath(command, "scenario", arguments_.scenario, "A JSON file")->required()->type_name("");
    addSchedules(command);
    addProject(command);
    command.footer(R"(A scenario names the NPU, how it is shared (by "time" or by "cores"), and when requests arrive:

{"npu": "tpu-v3", "share": "time", "tenants": [
  {"workload": "vit-base", "per_second": 50, "requests": 200},
  {"workload": "model.onnx", "precision": "bf16", "dims": {"sequence": 128}, "arrivals_ms": [0, 5, 40]}]})");
  }

  void declareStudy() {
    CLI::App& command = add("study", "Tune workloads across targets and precisions, and score their portability");
    StudyArguments& study = arguments_.study;
    std::vector<std::string> presets;
    for (const jobs::Preset& preset : jobs::studyPresets()) presets.push_back(preset.name);
    command.add_option("workloads", study.workloads, "Any that `temper tune` takes, but for recorded spaces")
        ->type_name("");
    addList(command, "--preset", study.presets,
            fmt::format("Blocks at 384 tokens: {}; bert, gpt2 or gpt2-step for those; paper for all",
                        fmt::join(presets, ", ")));
    addList(command, "--targets", study.targets,
            "Default: cpu. TARGET@N takes only the Nth --worker, and TARGET@local none.");
    addList(command, "--precisions", study.precisions, fmt::format("Default: {}", fmt::join(study.precisions, ",")));
    addDimensions(command);
    addWidth(command);
    addStrategy(command);
    addSearch(command, "Of each cell's search (default: 0)");
    CLI::Option* resume =
        addNumber<StudyId>(command, "--resume", study.resumed, 1, kLargest, "Go on with a stored study");
    CLI::Option* show =
        addNumber<StudyId>(command, "--show", study.shown, 1, kLargest, "Show a stored study as it stands")
            ->excludes(resume);
    for (const char* name : {"workloads", "--preset", "--targets", "--precisions", "--dim", "--threads", "--cores",
                             "--strategy", "--set", "--seed", "--trials", "--time", "--converge"}) {
      command.get_option(name)->excludes(resume)->excludes(show);
    }
    addPath(command, "--csv", study.csv, "Also write the table")->type_name("FILE");
    addPath(command, "--html", study.html, "Also write a report with plots")->type_name("FILE");
    addForce(command);
    addProject(command);
  }

  void declareExport() {
    CLI::App& command = add("export", "Write a model, or one kernel, as code that runs without Temper");
    addWorkload(command);
    addPath(command, "--out", arguments_.out, "Where it goes")->required()->type_name("DIR");
    command.add_option("--kernel", arguments_.kernel, "Only this one of those that `temper inspect` lists")
        ->type_name("NAME");
    command.add_option("--name", arguments_.name, "Its functions begin with temper_NAME (default: the model's name)")
        ->type_name("NAME");
    addSchedules(command);
    addForce(command);
    addWorker(command);
    command.footer(fmt::format("These targets need no such hardware: cpu:avx512, cpu:avx2, cpu:neon, {}",
                               fmt::join(architectureTargets(), ", ")));

    CLI::App& again = add("rerun", "Simulate an export for an NPU again, and check its outputs");
    addPath(again, "folder", arguments_.file, "The export")->required()->type_name("");
    addWorker(again);
    ignoreProject(again);
  }

  void declareExchanges() {
    CLI::App& schedules = add("export-schedules", "Write the project's best and pinned schedules as JSON");
    CLI::App& trials = add("export-trials", "Write a run's trials as CSV, or in the T4 results format");
    addProject(schedules);
    addRun(trials);
    trials.add_option("--kernel", arguments_.kernel, "Only this kernel's. T4 needs it where there are several.")
        ->type_name("NAME");
    const auto choose = [this](const std::string& name) {
      arguments_.trialFormat = name == "t4" ? jobs::TrialFormat::T4 : jobs::TrialFormat::Csv;
    };
    trials.add_option_function<std::string>("--format", choose, "Default: t4 for a .json file, and otherwise csv")
        ->transform(CLI::IsMember({"csv", "t4"}, CLI::ignore_case).description(""))
        ->type_name("csv|t4");
    for (CLI::App* command : {&schedules, &trials}) {
      addPath(*command, "--out", arguments_.out, "Where they go")->required()->type_name("FILE");
      addForce(*command);
    }

    CLI::App& import = add("import-schedules", "Take in the schedules of another project");
    addPath(import, "file", arguments_.file, "From export-schedules, or an export's schedules.json")
        ->required()
        ->type_name("");
    addForce(import, "Replace the project's own for the same kernel and device");
    addProject(import);
  }

  void declareShow() {
    CLI::App& command = add("show", "Show one run");
    addRun(command);
    command.add_flag("--all", arguments_.listTrials, "List every trial too");
  }

  void declareSelfTest() {
    CLI::App& command = add("selftest", "Check random kernels under random schedules against the reference");
    jobs::SelfTestSettings& settings = arguments_.selfTest;
    addTarget(command);
    addNumber(command, "--kernels", settings.kernels, 1, kMaxRepeats, fmt::format("Default: {}", settings.kernels));
    addNumber(command, "--schedules", settings.schedules, 1, kMaxRepeats,
              fmt::format("For each kernel (default: {})", settings.schedules));
    addNumber<uint64_t>(command, "--seed", settings.seed, 0, kLargest, "Of the first kernel (default: 0)");
    addWorker(command);
    ignoreProject(command);
  }

  /// Scripts pass the same --project to every command.
  static void ignoreProject(CLI::App& command) { command.add_option("--project")->group(""); }

  CLI::App& app_;
  Arguments& arguments_;
};

OptionHelp helpOf(const CLI::Option& option) {
  return {.name = option.get_name(),
          .value = option.get_items_expected_max() > 0 ? option.get_type_name() : "",
          .help = option.get_description(),
          .takesValue = option.get_items_expected_max() > 0,
          .required = option.get_required()};
}

}  // namespace

std::vector<CommandHelp> describeCommands() {
  CLI::App app;
  Arguments arguments;
  const Grammar grammar(app, arguments);
  std::vector<CommandHelp> commands;
  for (const CLI::App* command : app.get_subcommands({})) {
    commands.push_back({command->get_name(), command->get_description(), command->get_footer()});
    for (const CLI::Option* option : command->get_options()) {
      if (option->get_group().empty() || option == command->get_help_ptr()) continue;
      (option->get_positional() ? commands.back().operands : commands.back().options).push_back(helpOf(*option));
    }
  }
  return commands;
}

std::optional<Arguments> parseArguments(int count, const char* const* words) {
  CLI::App app("Temper tunes a Transformer's kernels for the hardware at hand.", "temper");
  app.set_version_flag("--version", "temper " TEMPER_VERSION);
  app.require_subcommand(0, 1);
  app.footer("To begin: temper tune vit-base. `temper COMMAND --help` lists a command's options.");
  Arguments arguments;
  const Grammar grammar(app, arguments);
  try {
    app.parse(count, words);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    const std::vector<CLI::App*> chosen = app.get_subcommands();
    if (chosen.empty() && words[1][0] != '-') {
      throw InputError("this version of Temper has no command \"{}\". `temper --help` lists them.", words[1]);
    }
    throw InputError("{}. See `temper {}--help`.", error.what(), chosen.empty() ? "" : chosen[0]->get_name() + " ");
  }
  if (app.get_subcommands().empty()) throw InputError("a command is needed.\n\n{}", app.help());
  const CLI::App& command = *app.get_subcommands().front();
  arguments.command = command.get_name();
  arguments.setup.workload.source = typedSource(arguments.setup.workload.source);
  const CLI::Option* project = command.get_option_no_throw("--project");
  arguments.projectGiven = project != nullptr && project->count() > 0;
  if (arguments.setup.cores > 0 && arguments.command != "study" && !isNpu(arguments.setup.target)) {
    throw InputError("--cores is for an NPU, such as --target npu:tpu-v3. A CPU takes --threads.");
  }
  return arguments;
}

}  // namespace temper::cli
