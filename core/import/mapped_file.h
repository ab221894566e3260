#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "core/graph/tensor.h"

namespace temper {

/// A read-only file whose pages are read when they are first touched. Copies share the mapping.
class MappedFile {
public:
  /// Throws InputError, which does not name the file.
  explicit MappedFile(const std::filesystem::path& path);

  std::string_view bytes() const { return {reinterpret_cast<const char*>(data_.get()), size_}; }

  /// A tensor over the bytes from `offset`, which keeps the mapping alive. A small one is copied instead.
  Tensor tensorAt(size_t offset, TensorType type) const;

  /// Takes the pages out of this process's memory. Tensors stay valid: they read them again.
  void evict() const;

private:
  std::shared_ptr<std::byte> data_;
  size_t size_ = 0;
};

}  // namespace temper
