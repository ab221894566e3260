#pragma once

#include <functional>

#include "backends/cuda/mapping.h"
#include "backends/cuda/runtime/compiler.h"
#include "backends/cuda/runtime/driver.h"

namespace temper::cuda {

/// Device memory, zeroed. Copies share it. Transfers wait for the work before them.
class Memory {
public:
  Memory() = default;
  explicit Memory(int64_t bytes);

  Address address() const { return block_ ? *block_ : 0; }
  int64_t size() const { return size_; }
  void upload(std::span<const std::byte> bytes, int64_t offset = 0) const;
  void download(std::span<std::byte> bytes, int64_t offset = 0) const;

  Memory copy() const;

  /// All that this process holds.
  static int64_t heldBytes();

private:
  std::shared_ptr<const Address> block_;
  int64_t size_ = 0;
};

/// A `__global__` function of a loaded module. Each of its parameters has 64 bits, but for tensor maps at the end.
struct Entry {
  std::shared_ptr<void> module;
  Handle function = nullptr;
  Launch launch;
};

class Module {
public:
  explicit Module(const Binary& binary);

  Entry entry(const char* name, const Launch& launch) const;

private:
  std::shared_ptr<void> module_;
};

/// For an argument at this address.
TensorMap tensorMapOf(const Boxes& boxes, Address argument);

/// One GPU's context, current on the thread that makes this, and one stream on it. Memory and modules need one.
class Gpu {
public:
  explicit Gpu(int ordinal);

  Handle stream() const { return stream_.get(); }
  int64_t freeBytes() const;

  /// These only add to the stream. A kernel that `overlaps` must itself wait for the one before it.
  void launch(const Entry& entry, std::vector<uint64_t> arguments, bool overlaps = false,
              std::span<TensorMap> maps = {}) const;
  void launch(const std::shared_ptr<void>& graph) const;

  void wait() const;
  /// Waits for what `enqueue` adds to the stream, and gives the time between events on either side of it.
  double timeMs(const std::function<void()>& enqueue) const;
  /// A CUDA graph of what `enqueue` adds to the stream, none of which runs now.
  std::shared_ptr<void> capture(const std::function<void()>& enqueue) const;

private:
  std::shared_ptr<void> stream_;
  std::shared_ptr<void> before_;
  std::shared_ptr<void> after_;
};

}  // namespace temper::cuda
