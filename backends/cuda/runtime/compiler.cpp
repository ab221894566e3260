#include "backends/cuda/runtime/compiler.h"

#include <algorithm>
#include <thread>

#include "backends/cuda/architecture.h"
#include "backends/cuda/codegen/generate.h"
#include "backends/cuda/runtime/driver.h"
#include "backends/cuda/runtime/toolkit.h"
#include "core/support/resources.h"

namespace temper::cuda {
namespace {

[[noreturn]] void failInCompiler(const char* function, int status) {
  throw RunError("{} failed with NVRTC error {}", function, status);
}

struct Nvrtc {
  template <typename... Parameters>
  using Function = Call<failInCompiler, Parameters...>;

  Library library{"NVRTC", toolkitFiles("libnvrtc"),
                  "Install the CUDA Toolkit, version 12 or 13, or run `pip install nvidia-cuda-nvrtc-cu12`."};

  Function<int*, int*> version{library, "nvrtcVersion"};
  Function<int*> architectureCount{library, "nvrtcGetNumSupportedArchs"};
  Function<int*> architectures{library, "nvrtcGetSupportedArchs"};
  Function<Handle*, const char*, const char*, int, const char* const*, const char* const*> create{library,
                                                                                                  "nvrtcCreateProgram"};
  Function<Handle*> destroy{library, "nvrtcDestroyProgram"};
  Function<Handle, int, const char* const*> compile{library, "nvrtcCompileProgram"};
  Function<Handle, size_t*> logSize{library, "nvrtcGetProgramLogSize"};
  Function<Handle, char*> log{library, "nvrtcGetProgramLog"};
  Function<Handle, size_t*> ptxSize{library, "nvrtcGetPTXSize"};
  Function<Handle, char*> ptx{library, "nvrtcGetPTX"};
  Function<Handle, size_t*> cubinSize{library, "nvrtcGetCUBINSize"};
  Function<Handle, char*> cubin{library, "nvrtcGetCUBIN"};

  Nvrtc() {
    int major = 0;
    int minor = 0;
    version(&major, &minor);
    library.loadBeside(fmt::format("libnvrtc-builtins.so.{}.{}", major, minor));
  }
};

const Nvrtc& nvrtc() {
  static const Nvrtc loaded;
  return loaded;
}

std::string fetch(Handle program, const Nvrtc::Function<Handle, size_t*>& sizeOf,
                  const Nvrtc::Function<Handle, char*>& get) {
  size_t size = 0;
  sizeOf(program, &size);
  std::string bytes(size, '\0');
  get(program, bytes.data());
  return bytes;
}

}  // namespace

int compilerVersion() {
  int major = 0;
  int minor = 0;
  nvrtc().version(&major, &minor);
  return 1000 * major + 10 * minor;
}

void requireArchitecture(const std::string& isa) {
  int count = 0;
  nvrtc().architectureCount(&count);
  std::vector<int> known(count);
  nvrtc().architectures(known.data());
  if (std::ranges::any_of(known, [&](int number) { return isa == fmt::format("sm_{}", number); })) return;
  throw InputError("the NVRTC of CUDA {}.{} cannot compile for {}. Update the CUDA Toolkit.", compilerVersion() / 1000,
                   compilerVersion() % 1000 / 10, isa);
}

Binary compile(const std::string& source, const std::string& isa) {
  std::vector<const char*> names;
  std::vector<const char*> headers;
  for (const auto& [name, text] : deviceHeaders()) {
    names.push_back(name.c_str());
    headers.push_back(text.c_str());
  }
  Handle program = nullptr;
  nvrtc().create(&program, source.c_str(), "kernel.cu", static_cast<int>(names.size()), headers.data(), names.data());
  const std::shared_ptr<void> owner(program, [](Handle own) { nvrtc().destroy.statusOf(&own); });

  const std::string architecture = "--gpu-architecture=" + isa + (hasWgmma(isa) ? "a" : "");
  std::vector options{architecture.c_str(), "--std=c++17", "--device-as-default-execution-space",
                      "--ptxas-options=--verbose"};
  // A result from its cache has no report of registers, and each schedule is compiled only once anyway.
  constexpr int kFirstWithCache = 12090;
  if (compilerVersion() >= kFirstWithCache) options.push_back("--no-cache");
  const int status = nvrtc().compile.statusOf(program, static_cast<int>(options.size()), options.data());
  const std::string log = fetch(program, nvrtc().logSize, nvrtc().log).c_str();
  constexpr size_t kLongestLog = 2000;
  if (status != 0) throw RunError("NVRTC: {}", log.substr(0, kLongestLog));
  return {.cubin = fetch(program, nvrtc().cubinSize, nvrtc().cubin),
          .ptx = fetch(program, nvrtc().ptxSize, nvrtc().ptx).c_str(),
          .log = log};
}

CompilerPool::CompilerPool() : count_(usableCores()) {}

Binary CompilerPool::compileInTurn(const std::string& source, const std::string& isa) {
  {
    std::unique_lock lock(mutex_);
    freed_.wait(lock, [this] { return busy_ < count_; });
    ++busy_;
  }
  const std::shared_ptr<void> turn(nullptr, [this](Handle) {
    const std::scoped_lock lock(mutex_);
    --busy_;
    freed_.notify_one();
  });
  return compile(source, isa);
}

std::shared_future<Binary> CompilerPool::start(const std::string& source, const std::string& isa) {
  constexpr size_t kKept = 128;
  const std::string key = isa + source;
  const auto known = std::ranges::find(latest_, key, &decltype(latest_)::value_type::first);
  if (known != latest_.end()) {
    latest_.splice(latest_.begin(), latest_, known);
  } else {
    latest_.emplace_front(key, std::async(std::launch::async, &CompilerPool::compileInTurn, this, source, isa));
    if (latest_.size() > kKept) latest_.pop_back();
  }
  return latest_.front().second;
}

}  // namespace temper::cuda
