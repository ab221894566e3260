#include <unistd.h>

#include <csignal>
#include <iostream>
#include <thread>

#include "app/cli/command_line.h"
#include "app/cli/commands.h"
#include "app/cli/progress_bar.h"
#include "app/cli/terminal_text.h"
#include "backends/targets.h"
#include "backends/worker/server.h"
#include "core/support/error.h"
#include "core/tuning/json.h"

namespace temper::cli {
namespace {

constexpr int kDone = 0;
constexpr int kFailed = 1;
constexpr int kBadInput = 2;
constexpr int kInterrupted = 130;

/// Ctrl-C or SIGTERM asks the job to stop. A second one, or a job that does not listen, ends the process at once, which
/// loses nothing either: every trial is committed.
std::stop_token stopOnSignal() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  const std::stop_source source;
  std::thread([signals, source] {
    constexpr timespec kPatience{.tv_sec = 5};
    int number = 0;
    sigwait(&signals, &number);
    source.request_stop();
    sigtimedwait(&signals, nullptr, &kPatience);
    _exit(kInterrupted);
  }).detach();
  return source.get_token();
}

void complain(std::string_view message) { std::cerr << fmt::format("temper: {}\n", printable(message, "\n")); }

void warnOfTooManyThreads(const jobs::Setup& setup) {
  if (setup.threads > 1 && isNpu(setup.target)) complain("--threads has no effect on an NPU. It takes --cores.");
  if (setup.threads <= 1 || !setup.workers.empty()) return;
  for (const TargetInfo& target : listTargets()) {
    if (target.name != setup.target || !target.tunable || target.threads == 0 || setup.threads <= target.threads)
      continue;
    complain(fmt::format("--threads {} is more than the {} here, so times will be slow and unsteady.", setup.threads,
                         counted(target.threads, "core")));
  }
}

int carryOut(const std::function<Report(const jobs::Control&)>& command, const CommandLine& line, bool resumedByRun) {
  ProgressBar bar;
  const jobs::Control control{stopOnSignal(), [&bar](const jobs::Progress& progress) { bar.show(progress); },
                              [&bar](const std::string& note) {
                                bar.clear();
                                complain(note);
                              }};
  try {
    const Report report = command(control);
    bar.clear();
    for (const std::string& note : report.notes) complain(note);
    std::cout << (line.json ? dumpJson(report.json, 2) + '\n' : report.text) << std::flush;
    if (!std::cout) throw RunError("the result cannot be written to standard output");
    return report.failed ? kFailed : kDone;
  } catch (const Interrupted&) {
    bar.clear();
    const std::optional<RunId> saved = resumedByRun ? bar.run() : std::nullopt;
    complain(saved ? fmt::format("interrupted. The trials so far are saved, and `temper resume {}` continues{}.",
                                 *saved, line.projectGiven ? " with the same --project" : "")
                   : "interrupted");
    return kInterrupted;
  }
}

int execute(const WorkerOptions& /*options*/, const CommandLine& /*line*/) {
  worker::serve(makeTarget);
  return kDone;
}

template <typename Options>
int execute(const Options& options, const CommandLine& line) {
  // An export may be for a larger machine.
  if constexpr (requires { options.setup; } && !std::is_same_v<Options, ExportOptions>)
    warnOfTooManyThreads(options.setup);
  // A study says itself how it is resumed.
  return carryOut([&](const jobs::Control& control) { return perform(options, control); }, line,
                  !std::is_same_v<Options, StudyOptions>);
}

int dispatch(int count, const char* const* words) {
  const std::optional<CommandLine> line = parseCommandLine(count, words);
  if (!line) return kDone;
  return std::visit([&](const auto& options) { return execute(options, *line); }, line->options);
}

}  // namespace
}  // namespace temper::cli

int main(int count, char** words) {
  using namespace temper::cli;
  // A file that outgrows a limit is then an error like a full disk, after which we tidy up.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    return dispatch(count, words);
  } catch (const temper::InputError& error) {
    complain(error.what());
    return kBadInput;
  } catch (const std::bad_alloc&) {
    complain("there is not enough memory for this model. Try smaller dimensions.");
  } catch (const std::exception& error) {
    complain(error.what());
  }
  return kFailed;
}
