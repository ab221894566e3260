#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "core/graph/tensor.h"
#include "core/support/error.h"

namespace temper {

/// Another program has written to a file that was still being read.
class FileChanged : public Error {
public:
  explicit FileChanged(const std::filesystem::path& path)
      : Error("{} was overwritten while Temper was reading it. Try again once it is complete.", path.string()) {}
};

/// A read-only file whose pages are read when they are first touched. Copies share the mapping.
class MappedFile {
public:
  /// Throws InputError, which does not name the file.
  explicit MappedFile(const std::filesystem::path& path);

  const std::filesystem::path& path() const;
  std::string_view bytes() const;

  /// Of all its bytes. A process reads them for that only once, unless the file changes.
  std::string digest() const;

  /// A tensor over the bytes from `offset`, which keeps the mapping alive. A small one is copied instead.
  Tensor tensorAt(size_t offset, TensorType type) const;

  /// Takes the pages out of this process's memory. Tensors stay valid: they read them again.
  void evict() const;
  /// Throws FileChanged if the file has been written to since it was mapped. What was read may then be a mix of old
  /// bytes, new ones and zeros, so ask after reading and before trusting it.
  void requireUnchanged() const;

private:
  struct Mapping;
  std::shared_ptr<Mapping> mapping_;
};

}  // namespace temper
