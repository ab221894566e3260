#pragma once

#include <map>

#include "core/graph/weight.h"
#include "core/import/mapped_file.h"

namespace onnx {
class TensorProto;
}

namespace temper {

/// Turns the TensorProtos of one file into Tensors, wherever their data lies: in the file, or in others beside it.
class TensorReader {
public:
  TensorReader(std::filesystem::path path, MappedFile file) : path_(std::move(path)), file_(std::move(file)) {}

  /// `proto` has been through withoutRawData. Throws InputError.
  Tensor read(const onnx::TensorProto& proto);
  /// This also reads INT4 and UINT4, as bytes.
  Weight readWeight(const onnx::TensorProto& proto);

  /// The file itself, and each external one so far.
  std::vector<MappedFile> files() const;

private:
  Tensor readExternal(const onnx::TensorProto& proto, const TensorType& type);
  const MappedFile& externalFile(const std::string& location);

  std::filesystem::path path_;
  MappedFile file_;
  std::map<std::string, MappedFile> external_;
};

}  // namespace temper
