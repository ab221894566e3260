#include "backends/cpu/isa.h"

#include <unistd.h>

#include <sys/auxv.h>
#include <algorithm>
#include <array>
#include <fstream>

#include "core/support/error.h"
#include "core/support/resources.h"

namespace temper::cpu {
namespace {

constexpr int kMaxThreads = 1024;
constexpr int64_t kTypicalL1Bytes = 32 << 10;
constexpr int64_t kTypicalL2Bytes = 512 << 10;

constexpr std::array<InstructionSet, 4> kInstructionSets{{
    {"avx512", "x86_64-linux-gnu", "x86-64-v4", 16, 32},
    {"avx2", "x86_64-linux-gnu", "x86-64-v3", 8, 16},
    {"neon", "aarch64-linux-gnu", "generic", 4, 32},
    {"portable", "", "", 4, 16},
}};

bool hostRuns(const InstructionSet& isa) {
#if defined(__x86_64__)
  if (isa.name == "avx512") return __builtin_cpu_supports("x86-64-v4");
  if (isa.name == "avx2") return __builtin_cpu_supports("x86-64-v3");
#elif defined(__aarch64__)
  if (isa.name == "neon") return true;
#endif
  return isa.triple.empty();
}

/// Code that is limited to AVX2 on a better processor is meant for older ones, so it gets no extension.
std::vector<const char*> extensionsFor([[maybe_unused]] const InstructionSet& isa) {
  std::vector<const char*> extensions;
#if defined(__x86_64__)
  const bool best = &isa == std::ranges::find_if(kInstructionSets, hostRuns);
  if (isa.name == "avx512" && __builtin_cpu_supports("avx512bf16")) extensions.push_back(kBfloatDot);
  if (isa.name == "avx512" && __builtin_cpu_supports("avx512vnni")) extensions.push_back(kByteDot);
  if (isa.name == "avx2" && best && __builtin_cpu_supports("avxvnni")) extensions.push_back(kByteDot);
#elif defined(__aarch64__)
  if (isa.name == "neon" && (getauxval(AT_HWCAP) & HWCAP_ASIMDDP) != 0) extensions.push_back(kByteDot);
#endif
  return extensions;
}

std::string processorName() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    const size_t colon = line.find(": ");
    if (line.starts_with("model name") && colon != std::string::npos) return line.substr(colon + 2);
  }
  return "CPU";
}

/// Some virtual machines report no caches.
int64_t cacheBytes(int name, int64_t typical) {
  const int64_t bytes = sysconf(name);
  return bytes > 0 ? bytes : typical;
}

}  // namespace

std::span<const InstructionSet> allInstructionSets() { return kInstructionSets; }

const InstructionSet& instructionSetNamed(std::string_view name) {
  if (name == kNeonWithDot) name = "neon";
  const auto* found = std::ranges::find(kInstructionSets, name, &InstructionSet::name);
  if (found == kInstructionSets.end()) throw InputError("\"{}\" is not an instruction set that Temper knows", name);
  return *found;
}

std::string architectureOf(const InstructionSet& isa) {
#if defined(__x86_64__)
  constexpr std::string_view kHost = "x86_64";
#else
  constexpr std::string_view kHost = "aarch64";
#endif
  return std::string(isa.triple.empty() ? kHost : isa.triple.substr(0, isa.triple.find('-')));
}

Device hostDevice(std::string_view isa, int threads) {
  const InstructionSet& chosen =
      isa.empty() ? *std::ranges::find_if(kInstructionSets, hostRuns) : instructionSetNamed(isa);
  if (!hostRuns(chosen)) throw InputError("this processor cannot run {} code", chosen.name);
  if (threads < 0 || threads > kMaxThreads) throw InputError("the number of threads must be from 1 to {}", kMaxThreads);
  Device device{.name = processorName(),
                .isa = std::string(chosen.name),
                .threads = threads > 0 ? threads : usableCores(),
                .limits = {{kL1Bytes, cacheBytes(_SC_LEVEL1_DCACHE_SIZE, kTypicalL1Bytes)},
                           {kL2Bytes, cacheBytes(_SC_LEVEL2_CACHE_SIZE, kTypicalL2Bytes)}}};
  for (const char* extension : extensionsFor(chosen)) device.limits[extension] = 1;
  if (isa == kNeonWithDot && !has(device, kByteDot)) throw InputError("this processor cannot run {} code", isa);
  return device;
}

Device anyDevice(std::string_view isa, int threads) {
  const Device host = hostDevice({}, threads);
  const bool lacksDot = isa == kNeonWithDot && !has(host, kByteDot);
  if (isa.empty() || (hostRuns(instructionSetNamed(isa)) && !lacksDot)) return hostDevice(isa, threads);
  Device typical{.name = "a typical processor",
                 .isa = std::string(instructionSetNamed(isa).name),
                 .threads = host.threads,
                 .limits = {{kL1Bytes, kTypicalL1Bytes}, {kL2Bytes, kTypicalL2Bytes}}};
  if (isa == kNeonWithDot) typical.limits[kByteDot] = 1;
  return typical;
}

}  // namespace temper::cpu
