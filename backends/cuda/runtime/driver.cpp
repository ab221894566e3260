#include "backends/cuda/runtime/driver.h"

#include <array>

#include "backends/cuda/architecture.h"
#include "backends/cuda/runtime/compiler.h"

namespace temper::cuda {
namespace {

enum Status : uint16_t { OutOfMemory = 2, NoDevice = 100, FirstFault = 700, OutOfResources = 701, LastFault = 719 };
enum Attribute : uint8_t { Multiprocessors = 16, L2Bytes = 38, Major = 75, Minor = 76, MostSharedBytes = 97 };

std::string statusText(int status) {
  const char* text = nullptr;
  driver().errorText.statusOf(status, &text);
  return fmt::format("{} (CUDA error {})", text ? text : "unknown error", status);
}

void requireCompilerFor(const Device& device) {
  const int compiler = compilerVersion();
  int version = 0;
  driver().version(&version);
  if (compiler / 1000 > version / 1000) {
    throw InputError("NVRTC is of CUDA {}, and the NVIDIA driver runs only CUDA {} code. Update the driver.",
                     compiler / 1000, version / 1000);
  }
  requireArchitecture(device.isa);
}

}  // namespace

void failInDriver(const char* function, int status) {
  if (status >= FirstFault && status <= LastFault && status != OutOfResources) {
    throw DeviceFault("the GPU faulted: {}", statusText(status));
  }
  if (status == OutOfMemory) throw RunError("the GPU has run out of memory. Try smaller dimensions.");
  throw RunError("{} failed: {}", function, statusText(status));
}

const Driver& driver() {
  static const Driver loaded;
  return loaded;
}

std::vector<std::string> toolkitFiles(std::string_view name) {
  std::vector files{fmt::format("{}.so.13", name), fmt::format("{}.so.12", name),
                    fmt::format("/usr/local/cuda/lib64/{}.so", name)};
  int version = 0;
  try {
    driver().version.statusOf(&version);
  } catch (const InputError&) {
    return files;  // Compiling needs no driver.
  }
  if (version / 1000 == 12) std::swap(files[0], files[1]);
  return files;
}

int gpuCount() {
  const int status = driver().init.statusOf(0);
  if (status == NoDevice) return 0;
  if (status != 0) throw InputError("the NVIDIA driver does not start: {}. Check `nvidia-smi`.", statusText(status));
  int count = 0;
  driver().deviceCount(&count);
  return count;
}

bool canOverlap(const Device& device) {
  constexpr int kFirstWithProgrammaticEdges = 12030;
  int version = 0;
  driver().version(&version);
  return hasClusters(device.isa) && version >= kFirstWithProgrammaticEdges;
}

Device gpuDevice(int ordinal) {
  const int count = gpuCount();
  if (count == 0) throw InputError("the NVIDIA driver finds no GPU. Check `nvidia-smi` and CUDA_VISIBLE_DEVICES.");
  if (ordinal >= count) throw InputError("cuda:{} was asked for, and the last is cuda:{}.", ordinal, count - 1);
  int handle = 0;
  driver().device(&handle, ordinal);
  const auto attribute = [&](Attribute which) {
    int value = 0;
    driver().deviceAttribute(&value, which, handle);
    return value;
  };
  std::array<char, 256> name{};
  driver().deviceName(name.data(), name.size(), handle);
  Device device{.name = name.data(),
                .isa = fmt::format("sm_{}{}", attribute(Major), attribute(Minor)),
                .threads = 0,
                .limits = {{kMultiprocessors, attribute(Multiprocessors)},
                           {kSharedBytes, attribute(MostSharedBytes)},
                           {kL2Bytes, attribute(L2Bytes)}}};
  if (attribute(Major) < kOldestMajor) {
    throw InputError("the {} is {}, and Temper needs sm_{}0 or later.", device.name, device.isa, kOldestMajor);
  }
  requireCompilerFor(device);
  return device;
}

}  // namespace temper::cuda
