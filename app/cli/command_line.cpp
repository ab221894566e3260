#include "app/cli/command_line.h"

#include "app/cli/help.h"
#include "app/cli/option_groups.h"
#include "app/jobs/compare/compare.h"
#include "app/jobs/npu/explore.h"
#include "app/jobs/study/study.h"

namespace temper::cli {
namespace {

constexpr int kMaxRepeats = 1'000'000;

/// Declares the commands. The one that is given leaves its options in the CommandLine.
class Grammar {
public:
  Grammar(CLI::App& app, CommandLine& line) : app_(app), line_(line) {
    declareInspect();
    declareExplain();
    declarePin();
    declareRun();
    declareGenerate();
    declareTune();
    declareResume();
    declareChoose();
    declareCompare();
    declareStandings();
    declareProfile();
    declareSimulate();
    declareExplore();
    declareStudy();
    declareExport();
    declareRerun();
    declareExportSchedules();
    declareExportTrials();
    declareImportSchedules();
    declareRuns();
    declareShow();
    add<TargetsOptions>("targets", "List the targets, and why one is unavailable");
    declareSelfTest();
    app_.add_subcommand("worker", "Measure for another Temper, over standard input and output")->callback([this] {
      line_.options = WorkerOptions();
    });
  }

private:
  template <typename Options>
  std::pair<CLI::App&, Options&> add(const std::string& name, const std::string& help) {
    const auto options = std::make_shared<Options>();
    CLI::App& command = *app_.add_subcommand(name, help);
    command.add_flag("--json", line_.json, "Print the result as JSON");
    command.callback([this, options] { line_.options = *options; });
    return {command, *options};
  }

  void declareInspect() {
    const auto [command, options] = add<InspectOptions>("inspect", "Show a model's inputs, kernels, FLOPs and memory");
    addWorkload(command, options.setup);
  }

  void declareRuns() {
    const auto [command, options] = add<RunsOptions>("runs", "List the project's runs");
    addProject(command, options.project);
    command.get_option("--project")->each([&given = options.projectGiven](const std::string&) { given = true; });
  }

  void declarePin() {
    const auto [command, options] =
        add<PinOptions>("pin", "Check and time a schedule, and make a kernel use it whatever a search finds");
    addWorkload(command, options.setup);
    addKnobs(command, options, "One of those that `temper inspect` lists",
             "Changes the schedule that `temper explain` shows");
    command.add_flag("--remove", options.unpin, "Go back to the best that a search found")->excludes("--knob");
    addWorker(command, options.setup);
  }

  void declareExplain() {
    const auto [command, options] =
        add<ExplainOptions>("explain", "Show a schedule's knobs, loops, working sets and code, without running it");
    addWorkload(command, options.setup);
    addKnobs(command, options, "One of those that `temper inspect` lists",
             "Changes the pinned schedule, or the best known, or else the default");
    addChoice(command, "--print", {"source", "assembly"}, options.print,
              "Print only the source with its headers, or only the assembly");
    command.footer(fmt::format("These targets need no GPU: {}", fmt::join(architectureTargets(), ", ")));
  }

  void declareRun() {
    const auto [command, options] =
        add<RunOptions>("run", "Compute a model's outputs, with the project's best schedules");
    addWorkload(command, options.setup);
    command.get_option("--data")->required();
    addPath(command, "--out", options.out, "Where the outputs go")->required()->type_name("DIR");
    addNumber(command, "--tolerance", options.tolerance, 0.0, kMaxSeconds,
              "Fail unless each output is this near to the data folder's output_N.pb or NAME.npy")
        ->type_name("X")
        ->excludes("--train");
    addNumber<int64_t>(command, "--steps", options.training.steps, 1, jobs::TrainingSettings::kMostSteps,
                       "Training steps, on the samples in turn (default: one for each)")
        ->needs("--train");
    addNumber(command, "--learning-rate", options.training.learningRate, 0.0, 1e3,
              fmt::format("Of those (default: {})", jobs::TrainingSettings::kUsualLearningRate))
        ->type_name("X")
        ->needs("--train");
    addWorker(command, options.setup);
  }

  void declareGenerate() {
    const auto [command, options] =
        add<GenerateOptions>("generate", "Continue a prompt with a language model, greedily");
    jobs::Prompt& prompt = options.prompt;
    addWorkload(command, options.setup);
    command.remove_option(command.get_option("--data"));
    CLI::Option* ids = command.add_option_function<std::string>(
        "--prompt-ids", [&prompt](const std::string& text) { prompt.ids = jobs::parseTokenIds(text); },
        "The prompt, as the model's tokenizer gives it");
    ids->type_name("1,2,3");
    addNumber<int64_t>(command, "--prompt-length", prompt.length, 1, kMostTokens,
                       "A seeded prompt, after which it never stops early")
        ->excludes(ids);
    addNumber<int64_t>(command, "--tokens", prompt.tokens, 1, kMostTokens, "The most tokens to generate")->required();
    addWorker(command, options.setup);
  }

  void declareTune() {
    const auto [command, options] =
        add<TuneOptions>("tune", "Search for each kernel's best schedule, or for each layer's precision too");
    SearchSettings& search = options.search;
    addWorkload(command, options.setup);
    addStrategy(command, options.search.strategy);
    command.add_flag_callback(
        "--no-reuse", [&search] { search.reuse = false; }, "Do not warm-start from the project's best schedules");
    addKnobs(command, options, "Search only this kernel",
             "With --kernel, first try the schedule that `temper explain` shows for this");
    addPlanSearch(command, options.setup);
    command
        .add_option("--objective", options.setup.goal.objective,
                    "What a mixed precision makes smallest (default: latency)")
        ->transform(CLI::IsMember({kLatencyFigure, kBytesFigure}, CLI::ignore_case).description(""))
        ->type_name("latency|bytes");
    addSearch(command, options.search, options.setup, "Of the search's random choices (default: 0)");
  }

  void declareChoose() {
    const auto [command, options] =
        add<ChooseOptions>("choose", "Run a model with another plan that a search found, or save a design as an NPU");
    addRun(command, options.run, options.setup.project);
    addNumber(command, "trial", options.trial, 0, INT32_MAX, "A number from the run's Pareto front")->required();
    addPath(command, "--out", options.out, "Where a design's description goes")->type_name("FILE");
    addForce(command, options.existing);
  }

  void declareCompare() {
    const auto [command, options] =
        add<CompareOptions>("compare", "Compare strategies on equal budgets, over several seeds");
    addWorkload(command, options.setup);
    for (const StrategyKind& kind : strategyKinds()) options.strategies.push_back(kind.name);
    addList(command, "--strategies", options.strategies,
            "Each with any options of its own, as in codsa,evolutionary:preset=ansor (default: all)");
    addNumber(command, "--seeds", options.seeds, 1, jobs::kMostSeeds,
              fmt::format("Runs of each strategy (default: {})", options.seeds));
    addWithin(command, options.withinPercent);
    addPlanSearch(command, options.setup);
    addSearch(command, options.search, options.setup, "The first seed (default: 0)");
  }

  void declareStandings() {
    const auto [command, options] = add<StandingsOptions>("standings", "Show a stored comparison");
    addNumber<int64_t>(command, "comparison", options.comparison, 1, kLargest, "A number from `temper runs`")
        ->required();
    addWithin(command, options.withinPercent);
    addProject(command, options.project);
  }

  void declareResume() {
    const auto [command, options] = add<ResumeOptions>(
        "resume",
        "Continue a stopped or killed run, with any comparison that it is part of, or give a run a larger budget");
    addRun(command, options.run, options.setup.project);
    addBudget(command, options.budget);
    addWorker(command, options.setup);
  }

  void declareProfile() {
    const auto [command, options] = add<ProfileOptions>("profile", "Time the whole model, kernel by kernel");
    addWorkload(command, options.setup);
    addNumber(command, "--repeat", options.repeat, 1, kMaxRepeats,
              fmt::format("Forward passes (default: {})", options.repeat));
    addPath(command, "--trace", options.trace, "Write the timeline for Perfetto")->type_name("FILE");
    addSchedules(command, options.schedules);
    addWorker(command, options.setup);
  }

  void declareSimulate() {
    const auto [command, options] = add<SimulateOptions>("simulate", "Serve several models on one simulated NPU");
    addPath(command, "scenario", options.scenario, "A JSON file")->required()->type_name("");
    addSchedules(command, options.schedules);
    addProject(command, options.setup.project);
    command.footer(R"(A scenario names the NPU, how it is shared (by "time" or by "cores"), and when requests arrive:

{"npu": "tpu-v3", "share": "time", "tenants": [
  {"workload": "vit-base", "per_second": 50, "requests": 200},
  {"workload": "model.onnx", "precision": "bf16", "dims": {"sequence": 128}, "arrivals_ms": [0, 5, 40]}]})");
  }

  void declareExplore() {
    const auto [command, options] = add<ExploreOptions>("explore", "Search the designs of an NPU, under limits");
    command
        .add_option("workloads", options.workloads, "Any that `temper profile` takes. A design runs a pass of each.")
        ->required()
        ->type_name("");
    addPath(command, "--designs", options.designs, "An NPU's description, whose figures may be lists")
        ->required()
        ->type_name("FILE");
    addDimensions(command, options.setup.workload);
    addCache(command, options.setup.workload);
    addPrecision(command, options.setup.precision);
    addVariant(command, options.setup.workload.variant);
    command.add_option("--objective", options.objective, "Make this smallest (default: search the whole Pareto front)")
        ->transform(
            CLI::IsMember({kLatencyFigure, kEnergyFigure, kPowerFigure, kAreaFigure}, CLI::ignore_case).description(""))
        ->type_name("latency|energy|power|area");
    for (const auto& [flag, figure, unit] : {std::tuple("--max-latency", kLatencyFigure, "MS"),
                                             {"--max-power", kPowerFigure, "WATTS"},
                                             {"--max-area", kAreaFigure, "MM2"}}) {
      const auto set = [flag = flag, figure = figure, &goal = options.search.goal](const std::string& text) {
        goal.limits[figure] = parseNumber(flag, text, 1e-9, 1e9);
      };
      command.add_option_function<std::string>(flag, set, fmt::format("A limit on a design's {}", figure))
          ->type_name(unit);
    }
    addNumber(
        command, "--tokens-per-second", options.tokensPerSecond, 1e-3, 1e9,
        fmt::format("Decode at least this fast at the end of --context (default: {}), and give the power at this rate",
                    jobs::kUsualExploredContext))
        ->type_name("X");
    addStrategy(command, options.search.strategy);
    addSearch(command, options.search, options.setup, "Of the search's random choices (default: 0)");
    command.remove_option(command.get_option("--worker"));
    addProject(command, options.setup.project);
    command.footer(fmt::format(
        "Any figure of the description may be a list:\n\n{}\n\nWith no budget, it tries a tenth of the designs, from "
        "100 to 1,000.\n\n{}",
        R"({"base": "edge", "cores": [1, 2, 4], "scratchpad_kib": [256, 1024], "arrays": {"rows": [8, 16, 32]}})",
        describeStrategies()));
  }

  void declareStudy() {
    const auto [command, options] =
        add<StudyOptions>("study", "Tune workloads across targets and precisions, and score their portability");
    std::vector<std::string> presets;
    for (const jobs::Preset& preset : jobs::studyPresets()) presets.push_back(preset.name);
    command.add_option("workloads", options.workloads, "Any that `temper tune` takes, but for recorded spaces")
        ->type_name("");
    addList(command, "--preset", options.presets,
            fmt::format("Blocks at 384 tokens: {}; bert, gpt2 or gpt2-step for those; paper for all",
                        fmt::join(presets, ", ")));
    addList(command, "--targets", options.targets,
            "Default: cpu. TARGET@N takes only the Nth --worker, and TARGET@local none.");
    addList(command, "--precisions", options.precisions,
            fmt::format("Default: {}", fmt::join(options.precisions, ",")));
    addDimensions(command, options.setup.workload);
    addWidth(command, options.setup);
    addStrategy(command, options.search.strategy);
    addSearch(command, options.search, options.setup, "Of each cell's search (default: 0)");
    CLI::Option* resume =
        addNumber<StudyId>(command, "--resume", options.resumed, 1, kLargest, "Go on with a stored study");
    CLI::Option* show =
        addNumber<StudyId>(command, "--show", options.shown, 1, kLargest, "Show a stored study as it stands")
            ->excludes(resume);
    for (const char* name : {"workloads", "--preset", "--targets", "--precisions", "--dim", "--threads", "--cores",
                             "--strategy", "--set", "--seed", "--trials", "--time", "--converge"}) {
      command.get_option(name)->excludes(resume)->excludes(show);
    }
    addPath(command, "--csv", options.csv, "Also write the table")->type_name("FILE");
    addPath(command, "--html", options.html, "Also write a report with plots")->type_name("FILE");
    addForce(command, options.existing);
    addProject(command, options.setup.project);
  }

  void declareExport() {
    const auto [command, options] =
        add<ExportOptions>("export", "Write a model, or one kernel, as code that runs without Temper");
    addWorkload(command, options.setup);
    addPath(command, "--out", options.out, "Where it goes")->required()->type_name("DIR");
    command.add_option("--kernel", options.kernel, "Only this one of those that `temper inspect` lists")
        ->type_name("NAME");
    command.add_option("--name", options.name, "Its functions begin with temper_NAME (default: the model's name)")
        ->type_name("NAME");
    addSchedules(command, options.schedules);
    addForce(command, options.existing);
    addWorker(command, options.setup);
    command.footer(fmt::format("These targets need no such hardware: cpu:avx512, cpu:avx2, cpu:neon, {}",
                               fmt::join(architectureTargets(), ", ")));
  }

  void declareRerun() {
    const auto [command, options] =
        add<RerunOptions>("rerun", "Simulate an export for an NPU again, and check its outputs");
    addPath(command, "folder", options.folder, "The export")->required()->type_name("");
    addWorker(command, options.setup);
    ignoreProject(command);
  }

  void declareExportSchedules() {
    const auto [command, options] =
        add<ExportSchedulesOptions>("export-schedules", "Write the project's best and pinned schedules as JSON");
    addProject(command, options.project);
    addPath(command, "--out", options.out, "Where they go")->required()->type_name("FILE");
    addForce(command, options.existing);
  }

  void declareExportTrials() {
    const auto [command, options] =
        add<ExportTrialsOptions>("export-trials", "Write a run's trials as CSV, or in the T4 results format");
    addRun(command, options.run, options.project);
    command.add_option("--kernel", options.kernel, "Only this kernel's. T4 needs it where there are several.")
        ->type_name("NAME");
    addChoice(command, "--format", {"csv", "t4"}, options.format, "Default: t4 for a .json file, and otherwise csv");
    addPath(command, "--out", options.out, "Where they go")->required()->type_name("FILE");
    addForce(command, options.existing);
  }

  void declareImportSchedules() {
    const auto [command, options] =
        add<ImportSchedulesOptions>("import-schedules", "Take in the schedules of another project");
    addPath(command, "file", options.file, "From export-schedules, or an export's schedules.json")
        ->required()
        ->type_name("");
    addForce(command, options.existing, "Replace the project's own for the same kernel and device");
    addProject(command, options.project);
  }

  void declareShow() {
    const auto [command, options] = add<ShowOptions>("show", "Show one run");
    addRun(command, options.run, options.project);
    command.add_flag("--all", options.listTrials, "List every trial too");
  }

  void declareSelfTest() {
    const auto [command, options] =
        add<SelfTestOptions>("selftest", "Check random kernels under random schedules against the reference");
    jobs::SelfTestSettings& settings = options.settings;
    addTarget(command, options.setup);
    addNumber(command, "--kernels", settings.kernels, 1, kMaxRepeats, fmt::format("Default: {}", settings.kernels));
    addNumber(command, "--schedules", settings.schedules, 1, kMaxRepeats,
              fmt::format("For each kernel (default: {})", settings.schedules));
    addNumber<uint64_t>(command, "--seed", settings.seed, 0, kLargest, "Of the first kernel (default: 0)");
    addWorker(command, options.setup);
    ignoreProject(command);
  }

  CLI::App& app_;
  CommandLine& line_;
};

OptionHelp helpOf(const CLI::Option& option) {
  return {.name = option.get_name(),
          .value = option.get_items_expected_max() > 0 ? option.get_type_name() : "",
          .help = option.get_description(),
          .takesValue = option.get_items_expected_max() > 0,
          .required = option.get_required()};
}

template <typename Options>
void complete(Options& options) {
  // A study has targets of its own.
  if constexpr (requires { options.setup; } && !std::is_same_v<Options, StudyOptions>) {
    options.setup.workload.source = typedSource(options.setup.workload.source);
    if (options.setup.cores > 0 && !isNpu(options.setup.target))
      throw InputError("--cores is for an NPU, such as --target npu:tpu-v3. A CPU takes --threads.");
  }
}

Handover handoverOf(const CLI::App& app) {
  Handover handover;
  for (const char* next : {"tune", "explain", "pin", "inspect"}) {
    for (const CLI::Option* option : app.get_subcommands().front()->get_options()) {
      if (option->get_name() == "--json" || !app.get_subcommand(next)->get_option_no_throw(option->get_name()))
        continue;
      for (const std::string& value : option->results())
        handover[next].emplace_back(option->get_positional() ? "" : option->get_name(), value);
    }
  }
  return handover;
}

}  // namespace

std::vector<CommandHelp> describeCommands() {
  CLI::App app;
  CommandLine line;
  const Grammar grammar(app, line);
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

std::optional<CommandLine> parseCommandLine(int count, const char* const* words) {
  CLI::App app("Temper tunes a Transformer's kernels for the hardware at hand.", "temper");
  app.set_version_flag("--version", "temper " TEMPER_VERSION);
  app.require_subcommand(0, 1);
  app.footer("To begin: temper tune vit-base. `temper COMMAND --help` lists a command's options.");
  CommandLine line;
  const Grammar grammar(app, line);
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
  const CLI::Option* project = app.get_subcommands().front()->get_option_no_throw("--project");
  line.projectGiven = project != nullptr && project->count() > 0;
  if (auto* profile = std::get_if<ProfileOptions>(&line.options)) profile->handover = handoverOf(app);
  std::visit([](auto& options) { complete(options); }, line.options);
  return line;
}

}  // namespace temper::cli
