#pragma once

#include <cstddef>
#include <span>

namespace temper {

/// Reading a mapped file beyond the end that it has been cut to raises SIGBUS. While a guard lives, those bytes read
/// as zeros instead, and the guard remembers it.
class MappingGuard {
public:
  explicit MappingGuard(std::span<std::byte> mapping);
  MappingGuard(const MappingGuard&) = delete;
  MappingGuard& operator=(const MappingGuard&) = delete;
  ~MappingGuard();

  bool tripped() const;

  struct Slot;

private:
  Slot* slot_;
};

}  // namespace temper
