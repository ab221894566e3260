#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

namespace temper::cpu {

/// Zeroed memory in huge pages where the system grants them. It takes no room until it is touched.
class Pages {
public:
  Pages() = default;
  /// Throws RunError if there is not enough.
  explicit Pages(int64_t bytes);

  std::byte* data() const { return bytes_.data(); }
  std::span<std::byte> bytes() const { return bytes_; }
  int64_t size() const { return std::ssize(bytes_); }

private:
  std::shared_ptr<void> mapping_;
  std::span<std::byte> bytes_;
};

/// Drops the bytes from every cache.
void evict(std::span<std::byte> bytes);

}  // namespace temper::cpu
