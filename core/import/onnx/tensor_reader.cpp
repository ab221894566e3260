#include "core/import/onnx/tensor_reader.h"

#include <onnx/onnx_pb.h>

#include <algorithm>
#include <charconv>

#include "core/graph/builder.h"
#include "core/import/messages.h"
#include "core/import/onnx/element_type.h"
#include "core/import/onnx/wire.h"

namespace temper {
namespace {

namespace fs = std::filesystem;

void checkLength(const TensorType& type, uint64_t bytes) {
  if (bytes != static_cast<uint64_t>(type.bytes())) {
    throw InputError("{} takes {} bytes, but its data has {}", textOf(type), type.bytes(), bytes);
  }
}

/// ONNX keeps low-precision types, the half-precision ones too, in the low bits of wider integers.
template <typename Element, typename Field>
Tensor fromField(const TensorType& type, const Field& field) {
  if (field.size() != type.count()) {
    throw InputError("{} has {} elements, but its data has {}", textOf(type), type.count(), field.size());
  }
  Tensor tensor(type);
  std::ranges::transform(field, tensor.as<Element>().begin(), [](auto value) { return static_cast<Element>(value); });
  return tensor;
}

Tensor fromFields(const onnx::TensorProto& proto, const TensorType& type) {
  switch (type.dtype) {
    case DType::F32: return fromField<float>(type, proto.float_data());
    case DType::F64: return fromField<double>(type, proto.double_data());
    case DType::I64: return fromField<int64_t>(type, proto.int64_data());
    case DType::U32: return fromField<uint32_t>(type, proto.uint64_data());
    case DType::I32: return fromField<int32_t>(type, proto.int32_data());
    case DType::Bool: return fromField<bool>(type, proto.int32_data());
    case DType::I8:
    case DType::U8: return fromField<uint8_t>(type, proto.int32_data());
    default: return fromField<uint16_t>(type, proto.int32_data());
  }
}

uint64_t byteCount(const std::string& text) {
  uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) {
    throw InputError("{} is not a number of bytes", inQuotes(text));
  }
  return value;
}

bool liesUnder(const fs::path& file, const fs::path& folder) {
  return std::ranges::mismatch(folder, file).in1 == folder.end();
}

/// Hugging Face's cache links a model and its data into one folder of blobs, so the folder that the model resolves to
/// counts as its own too.
fs::path resolveExternal(const fs::path& model, const fs::path& location) {
  std::error_code error;
  const fs::path given = fs::canonical(fs::absolute(model).parent_path(), error);
  const fs::path resolved = fs::canonical(model, error).parent_path();
  const fs::path relative = location.lexically_normal();
  if (relative.empty()) throw InputError("the file has no name");
  if (!relative.is_absolute() && *relative.begin() != "..") {
    fs::path file = fs::canonical(given / relative, error);
    if (error) file = fs::canonical(resolved / relative, error);
    if (error) throw InputError("there is no such file. Put it beside the model");
    if (liesUnder(file, given) || liesUnder(file, resolved)) return file;
  }
  throw InputError("the file lies outside the model's folder. Save the model again with its data beside it");
}

}  // namespace

Tensor TensorReader::read(const onnx::TensorProto& proto) {
  const auto where = [&] { return proto.name().empty() ? "a tensor" : "tensor " + inQuotes(proto.name()); };
  return within(where, [&] {
    const TensorType type{dtypeOfOnnx(proto.data_type()), {proto.dims().begin(), proto.dims().end()}};
    checkShape(type.shape);
    if (proto.data_location() == onnx::TensorProto::EXTERNAL) return readExternal(proto, type);
    if (!proto.has_raw_data()) return fromFields(proto, type);
    const ByteRange range = rangeIn(proto.raw_data());
    checkLength(type, range.size);
    return file_.tensorAt(range.offset, type);
  });
}

Weight TensorReader::readWeight(const onnx::TensorProto& proto) {
  constexpr int kUint4 = 21;
  constexpr int kInt4 = 22;
  if (proto.data_type() != kUint4 && proto.data_type() != kInt4) return read(proto);
  const TensorType type{proto.data_type() == kInt4 ? DType::I8 : DType::U8, {proto.dims().begin(), proto.dims().end()}};
  within([&] { return "tensor " + inQuotes(proto.name()); }, [&] { checkShape(type.shape); });
  onnx::TensorProto asBytes = proto;
  asBytes.set_data_type(onnx::TensorProto::UINT8);
  asBytes.clear_dims();
  asBytes.add_dims(ceilDiv(type.count(), 2));
  const Tensor pairs = read(asBytes);
  const auto unpack = [pairs, type] {
    Tensor tensor(type);
    const std::byte* source = pairs.bytes().data();
    const int sign = type.dtype == DType::I8 ? 8 : 0;
    for (size_t at = 0; uint8_t& value : tensor.as<uint8_t>()) {
      value = static_cast<uint8_t>(((std::to_integer<int>(source[at / 2]) >> at % 2 * 4 & 15) ^ sign) - sign);
      ++at;
    }
    return tensor;
  };
  return DeferredTensor{type, fmt::format("{}", fmt::ptr(pairs.bytes().data())), unpack, true};
}

std::vector<MappedFile> TensorReader::files() const {
  std::vector<MappedFile> files{file_};
  for (const auto& [location, file] : external_) files.push_back(file);
  return files;
}

Tensor TensorReader::readExternal(const onnx::TensorProto& proto, const TensorType& type) {
  std::map<std::string, std::string> entries;
  for (const auto& entry : proto.external_data()) entries[entry.key()] = entry.value();
  const std::string& location = entries["location"];
  return within([&] { return "external data " + inQuotes(location); },
                [&] {
                  const MappedFile& file = externalFile(location);
                  const uint64_t offset = entries.contains("offset") ? byteCount(entries["offset"]) : 0;
                  if (entries.contains("length")) checkLength(type, byteCount(entries["length"]));
                  const uint64_t size = file.bytes().size();
                  if (offset > size || static_cast<uint64_t>(type.bytes()) > size - offset) {
                    throw InputError(
                        "{} bytes are needed from position {}, but the file has only {}. Download or export it again",
                        type.bytes(), offset, size);
                  }
                  return file.tensorAt(offset, type);
                });
}

const MappedFile& TensorReader::externalFile(const std::string& location) {
  if (!external_.contains(location)) external_.emplace(location, resolveExternal(path_, location));
  return external_.at(location);
}

}  // namespace temper
