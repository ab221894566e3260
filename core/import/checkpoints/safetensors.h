#pragma once

#include <map>
#include <string>

#include "core/import/mapped_file.h"

namespace temper {

/// One safetensors file: the length of its header, the header as JSON, and then the tensors back to back. Only the
/// header is read.
class SafetensorsFile {
public:
  /// Throws InputError, which does not name the file, unless the header describes exactly the bytes that follow it.
  explicit SafetensorsFile(MappedFile file);

  const MappedFile& file() const { return file_; }
  std::vector<std::string> names() const;
  bool has(const std::string& name) const { return entries_.contains(name); }
  /// Over the mapped bytes. Throws InputError unless it is F32, F16, BF16 or F64.
  Tensor weight(const std::string& name) const;

private:
  struct Entry {
    std::string dtype;
    Shape shape;
    uint64_t begin = 0;  ///< From the end of the header.
    uint64_t end = 0;
  };

  void checkCoverage() const;

  MappedFile file_;
  size_t dataOffset_ = 0;
  std::map<std::string, Entry> entries_;
};

/// Whether the bytes begin as a safetensors file does.
bool looksLikeSafetensors(std::string_view bytes);

}  // namespace temper
