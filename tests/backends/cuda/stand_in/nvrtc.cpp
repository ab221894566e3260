// Compiles a program for the host, with the emulator's instructions. Results are kept by their contents, between tests.

#include <fmt/format.h>
#include <nvrtc.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>

#include "tests/backends/cuda/stand_in/stand_in.h"

namespace fs = std::filesystem;

// NOLINTBEGIN(readability-identifier-naming)
struct _nvrtcProgram {
  std::map<std::string, std::string> files;
  std::string log;
  std::string cubin;
};
// NOLINTEND(readability-identifier-naming)

namespace {

constexpr const char* kMain = "kernel.cu";
constexpr const char* kCommand =
    "g++ -std=c++17 -O0 -w -Wno-psabi -shared -fPIC -nostdlib -fno-semantic-interposition -fno-gnu-unique "
    "-fvisibility-inlines-hidden -fsanitize=thread --param tsan-instrument-func-entry-exit=0 "
    "-pipe -x c++ kernel.cu -x none stand_in.so -lm -lc -o kernel.so >log 2>&1";

std::string contentsOf(const fs::path& path) { return (std::ostringstream() << std::ifstream(path).rdbuf()).str(); }

/// Does what the settings say, and tells the driver how to call each entry.
std::string prepared(std::string source) {
  constexpr std::string_view kStart = "const Op op{";
  const std::map<std::string, std::string> sabotage{
      {"fault", "output[-64] = output[0];"}, {"hang", "for (;;) __syncthreads();"}, {"invalid", "undeclared();"}};
  for (const auto& [name, statement] : sabotage) {
    const std::optional<std::string> text = emulator::setting(name);
    if (text && source.find(*text) != std::string::npos) source.insert(source.find(kStart), statement);
  }
  return source;
}

std::string entriesOf(const std::string& source) {
  constexpr std::string_view kGlobal = "__global__ void ";
  std::string entries;
  for (size_t at = source.find(kGlobal); at != std::string::npos; at = source.find(kGlobal, at + 1)) {
    size_t start = at + kGlobal.size();
    if (source[start] == '_') start = source.find(") ", start) + 2;
    entries += fmt::format("extern \"C\" const emulator::Entry entry_{0} = EntryOf<{0}>::kEntry;\n",
                           source.substr(start, source.find('(', start) - start));
  }
  return entries;
}

nvrtcResult give(const std::string& text, char* to) {
  std::ranges::copy_n(text.c_str(), std::ssize(text) + 1, to);
  return NVRTC_SUCCESS;
}

nvrtcResult giveSize(const std::string& text, size_t* size) {
  *size = text.size() + 1;
  return NVRTC_SUCCESS;
}

}  // namespace

nvrtcResult nvrtcVersion(int* major, int* minor) {
  *major = 13;
  *minor = 0;
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetNumSupportedArchs(int* count) {
  *count = 2;
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetSupportedArchs(int* architectures) {
  architectures[0] = 86;
  architectures[1] = 90;
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcCreateProgram(nvrtcProgram* program, const char* source, const char* /*name*/, int count,
                               const char* const* headers, const char* const* names) {
  std::map<std::string, std::string> files;
  std::string entries = entriesOf(source);
  for (int i = 0; i < count; ++i) {
    files[names[i]] = headers[i];
    if (std::string_view(source).find(fmt::format("\"{}", names[i])) != std::string::npos)
      entries += entriesOf(headers[i]);
  }
  files[kMain] = prepared(source) + entries;
  for (const char* own : {"ptx.cuh", "ptx_wgmma.cuh", "hooks.h"}) {
    files[own] = contentsOf(fs::path(TEMPER_STAND_IN_SOURCES) / own);
  }
  *program = new _nvrtcProgram{files};
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcDestroyProgram(nvrtcProgram* program) {
  delete *program;
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcCompileProgram(nvrtcProgram program, int /*count*/, const char* const* /*options*/) {
  if (emulator::setting("builtins")) return NVRTC_ERROR_BUILTIN_OPERATION_FAILURE;
  std::string all = kCommand;
  for (const auto& [name, text] : program->files) all += name + text;
  const fs::path kept = fs::path(TEMPER_STAND_IN_LIBRARY).replace_filename("compiled");
  program->cubin = kept / fmt::format("{:016x}.so", std::hash<std::string>()(all));
  if (fs::exists(program->cubin)) return NVRTC_SUCCESS;

  const fs::path folder = kept / fmt::to_string(gettid());
  fs::remove_all(folder);
  fs::create_directories(folder);
  for (const auto& [name, text] : program->files) std::ofstream(folder / name) << text;
  fs::create_symlink(TEMPER_STAND_IN_LIBRARY, folder / "stand_in.so");
  const std::string change = (std::ostringstream() << "cd " << folder << " && ").str();
  const bool compiled = std::system((change + kCommand).c_str()) == 0;
  program->log = contentsOf(folder / "log");
  if (compiled) fs::rename(folder / "kernel.so", program->cubin);
  fs::remove_all(folder);
  return compiled ? NVRTC_SUCCESS : NVRTC_ERROR_COMPILATION;
}

nvrtcResult nvrtcGetProgramLogSize(nvrtcProgram program, size_t* size) { return giveSize(program->log, size); }
nvrtcResult nvrtcGetProgramLog(nvrtcProgram program, char* log) { return give(program->log, log); }
nvrtcResult nvrtcGetCUBINSize(nvrtcProgram program, size_t* size) { return giveSize(program->cubin, size); }
nvrtcResult nvrtcGetCUBIN(nvrtcProgram program, char* cubin) { return give(program->cubin, cubin); }
nvrtcResult nvrtcGetPTXSize(nvrtcProgram /*program*/, size_t* size) { return giveSize("", size); }
nvrtcResult nvrtcGetPTX(nvrtcProgram /*program*/, char* ptx) { return give("", ptx); }
