#include "core/import/tensor_file.h"

#include <onnx/onnx_pb.h>

#include "core/import/messages.h"
#include "core/import/npy.h"
#include "core/import/onnx/element_type.h"
#include "core/import/onnx/tensor_reader.h"
#include "core/import/onnx/wire.h"
#include "core/support/output.h"

namespace temper {
namespace {

bool isNpy(const std::filesystem::path& path) { return lowerCase(path.extension().string()) == ".npy"; }

NamedTensor readProto(const std::filesystem::path& path, const MappedFile& file) {
  onnx::TensorProto proto;
  if (!proto.ParseFromString(withoutRawData(file.bytes(), OnnxMessage::Tensor)) || !proto.has_data_type()) {
    throw InputError("this is not an ONNX tensor");
  }
  const Tensor mapped = TensorReader(path, file).read(proto);
  Tensor owned(mapped.type());
  std::ranges::copy(mapped.bytes(), owned.bytes().begin());
  return {proto.name(), owned};
}

bool writeProto(std::ostream& stream, const NamedTensor& named) {
  onnx::TensorProto proto;
  proto.set_name(named.name);
  proto.set_data_type(onnxCodeOf(named.tensor.dtype()));
  for (const int64_t extent : named.tensor.shape()) proto.add_dims(extent);
  proto.set_raw_data(named.tensor.bytes().data(), named.tensor.bytes().size());
  return proto.SerializeToOstream(&stream);
}

}  // namespace

NamedTensor readTensorFile(const std::filesystem::path& path) {
  return within([&] { return path.string(); },
                [&] {
                  const MappedFile file(path);
                  if (file.bytes().empty()) throw InputError("the file is empty");
                  NamedTensor named = isNpy(path) ? NamedTensor{"", parseNpy(file.bytes())} : readProto(path, file);
                  file.requireUnchanged();
                  return named;
                });
}

void writeTensorFile(const std::filesystem::path& path, const NamedTensor& named) {
  if (!isNpy(path) && named.tensor.type().bytes() > INT32_MAX) {
    throw RunError("cannot write {}: a .pb file holds at most 2 GB. Give the inputs as .npy files", path.string());
  }
  const auto write = [&](std::ostream& stream) {
    if (isNpy(path)) {
      writeNpy(stream, named.tensor);
    } else if (!writeProto(stream, named)) {
      stream.setstate(std::ios::failbit);
    }
  };
  writeOutputFile(path, write, Existing::Replace);
}

}  // namespace temper
