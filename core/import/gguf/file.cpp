#include "core/import/gguf/file.h"

#include <array>
#include <bit>
#include <cstring>

#include "core/graph/builder.h"
#include "core/import/gguf/ggml_types.h"
#include "core/import/messages.h"

namespace temper {
namespace {

using nlohmann::json;

constexpr uint64_t kMostGgufEntries = 1 << 16;
constexpr uint64_t kLongestKeptArray = 4096;

/// The kinds of value that metadata holds, in GGUF's order.
enum class GgufKind : uint8_t { U8, I8, U16, I16, U32, I32, F32, Bool, Text, Array, U64, I64, F64 };

class GgufCursor {
public:
  explicit GgufCursor(std::string_view bytes) : all_(bytes), rest_(bytes) {}

  size_t position() const { return all_.size() - rest_.size(); }

  std::string_view take(uint64_t count) {
    if (count > rest_.size()) throw InputError("the file ends within its header. Download it again");
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  template <typename T>
  T next() {
    T value{};
    const std::string_view bytes = take(sizeof value);
    std::memcpy(&value, bytes.data(), bytes.size());
    return value;
  }

  std::string_view text() { return take(next<uint64_t>()); }

  json value(uint32_t kind, bool inArray = false) {
    if (kind > static_cast<uint32_t>(GgufKind::F64)) throw InputError("number {} is not a type of metadata", kind);
    switch (static_cast<GgufKind>(kind)) {
      case GgufKind::U8: return next<uint8_t>();
      case GgufKind::I8: return next<int8_t>();
      case GgufKind::U16: return next<uint16_t>();
      case GgufKind::I16: return next<int16_t>();
      case GgufKind::U32: return next<uint32_t>();
      case GgufKind::I32: return next<int32_t>();
      case GgufKind::F32: return next<float>();
      case GgufKind::Bool: return next<uint8_t>() != 0;
      case GgufKind::Text: return text();
      case GgufKind::U64: return next<uint64_t>();
      case GgufKind::I64: return next<int64_t>();
      case GgufKind::F64: return next<double>();
      case GgufKind::Array: break;
    }
    if (inArray) throw InputError("an array holds arrays");
    const auto elementKind = next<uint32_t>();
    const auto count = next<uint64_t>();
    if (count > rest_.size()) take(count);
    json array = json::array();
    for (uint64_t index = 0; index < count; ++index) {
      json element = value(elementKind, true);
      if (count <= kLongestKeptArray) array.push_back(std::move(element));
    }
    return array;
  }

private:
  std::string_view all_;
  std::string_view rest_;
};

GgufTensor tensorIn(GgufCursor& cursor) {
  constexpr uint32_t kMostAxes = 4;
  const auto axes = cursor.next<uint32_t>();
  if (axes == 0 || axes > kMostAxes) throw InputError("it has {} axes", axes);
  Shape shape(axes);
  for (uint32_t axis = axes; axis-- > 0;) shape[axis] = cursor.next<int64_t>();
  checkShape(shape);
  const GgmlType& type = ggmlTypeNumbered(cursor.next<uint32_t>());
  if (countOf(shape) == 0 || shape.back() % type.blockLength != 0)
    throw InputError("its shape {} does not hold whole blocks of {}", textOf(shape), type.name);
  return {{type.dtype, shape}, cursor.next<uint64_t>(), shape.back() / type.blockLength * type.blockBytes};
}

}  // namespace

GgufFile readGguf(std::string_view bytes) {
  static_assert(std::endian::native == std::endian::little);
  GgufCursor cursor(bytes);
  if (cursor.take(4) != "GGUF") throw InputError("this is not a GGUF file");
  if (const auto version = cursor.next<uint32_t>(); version != 2 && version != 3)
    throw InputError("this GGUF file has version {}. Temper reads little-endian files of versions 2 and 3", version);
  const auto tensors = cursor.next<uint64_t>();
  const auto entries = cursor.next<uint64_t>();
  if (std::max(tensors, entries) > kMostGgufEntries)
    throw InputError("the header is damaged: it lists {} tensors and {} keys. Download the file again", tensors,
                     entries);

  GgufFile file;
  for (uint64_t entry = 0; entry < entries; ++entry) {
    const std::string key(cursor.text());
    file.metadata[key] =
        within([&] { return "key " + inQuotes(key); }, [&] { return cursor.value(cursor.next<uint32_t>()); });
  }
  for (uint64_t tensor = 0; tensor < tensors; ++tensor) {
    const std::string name(cursor.text());
    if (!file.tensors
             .emplace(name, within([&] { return "tensor " + inQuotes(name); }, [&] { return tensorIn(cursor); }))
             .second)
      throw InputError("tensor {} is there twice", inQuotes(name));
  }
  const json alignment = file.metadata.value("general.alignment", json(32U));
  if (!alignment.is_number_unsigned() || alignment > INT32_MAX || !std::has_single_bit(alignment.get<uint64_t>()))
    throw InputError("\"general.alignment\" must be a power of two");
  const size_t start = roundUp(static_cast<int64_t>(cursor.position()), alignment.get<int64_t>());
  const size_t room = bytes.size() - std::min(start, bytes.size());
  for (auto& [name, tensor] : file.tensors) {
    const auto length = static_cast<size_t>(tensor.type.count() / tensor.type.shape.back() * tensor.rowBytes);
    if (tensor.offset > room || length > room - tensor.offset)
      throw InputError("the file ends before tensor {} does. Download it again", inQuotes(name));
    tensor.offset += start;
  }
  return file;
}

Tensor rowsOf(std::string_view bytes, const GgufTensor& tensor, const std::function<int64_t(int64_t)>& sourceRow) {
  const GgmlType& type = ggmlTypeOf(tensor.type.dtype);
  const int64_t columns = tensor.type.shape.back();
  Tensor matrix({type.dtype, {tensor.type.count() / columns, columns}});
  WeightBlock block;
  for (int64_t row = 0; row < matrix.shape()[0]; ++row) {
    const auto* source = reinterpret_cast<const uint8_t*>(&bytes[tensor.offset + sourceRow(row) * tensor.rowBytes]);
    if (!type.unpack) std::memcpy(&matrix.bytes()[row * tensor.rowBytes], source, tensor.rowBytes);
    for (int64_t index = 0; type.unpack && index < columns / type.blockLength; ++index) {
      type.unpack(source + index * type.blockBytes, block);
      writeBlock(matrix, row, index, block);
    }
  }
  return matrix;
}

}  // namespace temper
