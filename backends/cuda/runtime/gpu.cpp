#include "backends/cuda/runtime/gpu.h"

#include "backends/cuda/architecture.h"

namespace temper::cuda {
namespace {

constexpr int kMostDynamicSharedBytes = 8;
constexpr int kCaptureThisThread = 1;
constexpr int kClusterSize = 4;
constexpr int kMayOverlap = 6;

int64_t held = 0;

std::shared_ptr<void> makeEvent() {
  Handle event = nullptr;
  driver().createEvent(&event, 0);
  return owned(event, driver().destroyEvent);
}

}  // namespace

Memory::Memory(int64_t bytes) : size_(bytes) {
  if (bytes == 0) return;
  Address address = 0;
  driver().allocate(&address, bytes);
  held += bytes;
  block_ = std::shared_ptr<const Address>(new Address(address), [bytes](const Address* own) {
    driver().free.statusOf(*own);
    held -= bytes;
    delete own;
  });
  driver().fill(address, 0, bytes);
}

void Memory::upload(std::span<const std::byte> bytes, int64_t offset) const {
  if (!bytes.empty()) driver().upload(address() + offset, bytes.data(), bytes.size());
}

void Memory::download(std::span<std::byte> bytes, int64_t offset) const {
  if (!bytes.empty()) driver().download(bytes.data(), address() + offset, bytes.size());
}

Memory Memory::copy() const {
  const Memory other(size_);
  if (size_ > 0) driver().copy(other.address(), address(), size_);
  return other;
}

int64_t Memory::heldBytes() { return held; }

Module::Module(const Binary& binary) {
  Handle module = nullptr;
  driver().loadModule(&module, binary.cubin.data());
  module_ = owned(module, driver().unloadModule);
}

Entry Module::entry(const char* name, const Launch& launch) const {
  Entry entry{.module = module_, .launch = launch};
  driver().function(&entry.function, module_.get(), name);
  // Otherwise a block may have only 48 KB.
  driver().setFunctionAttribute(entry.function, kMostDynamicSharedBytes, static_cast<int>(launch.sharedBytes));
  return entry;
}

TensorMap tensorMapOf(const Boxes& boxes, Address argument) {
  enum : uint8_t { Bytes = 0, NotInterleaved = 0, Swizzled128 = 3, Fetches256 = 3, FilledWithZeros = 0 };
  const Lines& lines = boxes.lines;
  const auto widened = [](auto... numbers) { return std::array{static_cast<uint64_t>(numbers)...}; };
  const std::array extents = widened(lines.length, lines.count, lines.batches);
  const std::array strides = widened(lines.stride, lines.batchStride);
  const std::array<unsigned, 3> box{kPanelBytes, static_cast<unsigned>(boxes.height), 1};
  const std::array<unsigned, 3> steps{1, 1, 1};
  TensorMap map{};
  driver().encodeTensorMap(&map, Bytes, extents.size(), argument + lines.offset, extents.data(), strides.data(),
                           box.data(), steps.data(), NotInterleaved, Swizzled128, Fetches256, FilledWithZeros);
  return map;
}

Gpu::Gpu(int ordinal) {
  int device = 0;
  Handle handle = nullptr;
  driver().device(&device, ordinal);
  driver().retainContext(&handle, device);
  driver().setContext(handle);
  // With no flags, the stream takes turns with the transfers, which use the default one.
  driver().createStream(&handle, 0);
  stream_ = owned(handle, driver().destroyStream);
  before_ = makeEvent();
  after_ = makeEvent();
}

int64_t Gpu::freeBytes() const {
  size_t free = 0;
  size_t total = 0;
  driver().memoryInfo(&free, &total);
  return static_cast<int64_t>(free);
}

void Gpu::launch(const Entry& entry, std::vector<uint64_t> arguments, bool overlaps, std::span<TensorMap> maps) const {
  std::vector<void*> places;
  for (uint64_t& argument : arguments) places.push_back(&argument);
  for (TensorMap& map : maps) places.push_back(&map);
  const auto along = [](int64_t count) { return static_cast<unsigned>(count); };
  const Launch& launch = entry.launch;
  std::vector<LaunchAttribute> attributes;
  if (launch.cluster > 1) attributes.push_back({kClusterSize, {along(launch.cluster), 1, 1}});
  if (overlaps) attributes.push_back({kMayOverlap, {1}});
  const LaunchConfiguration configuration{.blocks = {along(launch.blocks), 1, 1},
                                          .threads = {along(launch.threads), 1, 1},
                                          .sharedBytes = along(launch.sharedBytes),
                                          .stream = stream(),
                                          .attributes = attributes.data(),
                                          .attributeCount = along(std::ssize(attributes))};
  driver().launch(&configuration, entry.function, places.data(), nullptr);
}

void Gpu::launch(const std::shared_ptr<void>& graph) const { driver().launchGraph(graph.get(), stream()); }

void Gpu::wait() const { driver().synchronise(stream()); }

double Gpu::timeMs(const std::function<void()>& enqueue) const {
  driver().recordEvent(before_.get(), stream());
  enqueue();
  driver().recordEvent(after_.get(), stream());
  wait();
  float ms = 0;
  driver().elapsedMs(&ms, before_.get(), after_.get());
  return ms;
}

std::shared_ptr<void> Gpu::capture(const std::function<void()>& enqueue) const {
  Handle graph = nullptr;
  driver().beginCapture(stream(), kCaptureThisThread);
  try {
    enqueue();
  } catch (...) {
    if (driver().endCapture.statusOf(stream(), &graph) == 0) driver().destroyGraph.statusOf(graph);
    throw;
  }
  driver().endCapture(stream(), &graph);
  const std::shared_ptr<void> owner = owned(graph, driver().destroyGraph);
  Handle instance = nullptr;
  driver().instantiateGraph(&instance, graph, 0);
  return owned(instance, driver().destroyInstance);
}

}  // namespace temper::cuda
