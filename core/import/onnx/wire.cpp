#include "core/import/onnx/wire.h"

#include <array>
#include <cstring>

#include "core/import/onnx/model.h"
#include "core/support/error.h"

namespace temper {
namespace {

enum WireType : uint8_t { Varint = 0, Fixed64 = 1, Delimited = 2, Fixed32 = 5 };

constexpr uint64_t kRawDataField = 9;

struct Nesting {
  OnnxMessage parent;
  uint64_t field;
  OnnxMessage child;
};

/// The fields of onnx.proto that lead to a tensor.
constexpr std::array<Nesting, 9> kNestings{{{OnnxMessage::Model, 7, OnnxMessage::Graph},
                                            {OnnxMessage::Model, 25, OnnxMessage::Function},
                                            {OnnxMessage::Graph, 1, OnnxMessage::Node},
                                            {OnnxMessage::Graph, 5, OnnxMessage::Tensor},
                                            {OnnxMessage::Function, 7, OnnxMessage::Node},
                                            {OnnxMessage::Function, 11, OnnxMessage::Attribute},
                                            {OnnxMessage::Node, 5, OnnxMessage::Attribute},
                                            {OnnxMessage::Attribute, 5, OnnxMessage::Tensor},
                                            {OnnxMessage::Attribute, 6, OnnxMessage::Graph}}};

std::optional<OnnxMessage> childOf(OnnxMessage parent, uint64_t field) {
  for (const Nesting& nesting : kNestings) {
    if (nesting.parent == parent && nesting.field == field) return nesting.child;
  }
  return {};
}

[[noreturn]] void malformed() { throw InputError("the file is damaged, or is not in the ONNX format"); }

std::string_view takeBytes(std::string_view& rest, uint64_t count) {
  if (count > rest.size()) {
    throw InputError("the file is cut short, or is not in the ONNX format. Download or export it again");
  }
  const std::string_view taken = rest.substr(0, count);
  rest.remove_prefix(count);
  return taken;
}

uint64_t takeVarint(std::string_view& rest) {
  uint64_t value = 0;
  for (int shift = 0; shift < 64; shift += 7) {
    const auto byte = static_cast<uint8_t>(takeBytes(rest, 1)[0]);
    value |= static_cast<uint64_t>(byte & 0x7f) << shift;
    if (byte < 0x80) return value;
  }
  malformed();
}

void appendVarint(std::string& out, uint64_t value) {
  for (; value >= 0x80; value >>= 7) out.push_back(static_cast<char>(value | 0x80));
  out.push_back(static_cast<char>(value));
}

void appendDelimited(std::string& out, std::string_view bytes) {
  appendVarint(out, bytes.size());
  out.append(bytes);
}

class Stripper {
public:
  explicit Stripper(std::string_view file) : file_(file) {}

  std::string strip(std::string_view rest, OnnxMessage kind, int graphs) {
    if (kind == OnnxMessage::Graph && graphs++ > kMaxOnnxNesting) {
      throw InputError("the graphs are nested too deeply: the limit is {} levels", kMaxOnnxNesting);
    }
    if (kind == OnnxMessage::Node && ++nodes_ > kMaxOnnxNodes) {
      throw InputError("the model has too many nodes: the limit is {}", kMaxOnnxNodes);
    }
    std::string out;
    while (!rest.empty()) {
      const uint64_t tag = takeVarint(rest);
      if (tag >> 3 == 0 || tag >> 32 != 0) malformed();
      appendVarint(out, tag);
      switch (tag & 7) {
        case Varint: appendVarint(out, takeVarint(rest)); break;
        case Fixed64: out.append(takeBytes(rest, 8)); break;
        case Fixed32: out.append(takeBytes(rest, 4)); break;
        case Delimited: appendField(out, takeBytes(rest, takeVarint(rest)), kind, tag >> 3, graphs); break;
        default: malformed();
      }
    }
    return out;
  }

private:
  void appendField(std::string& out, std::string_view bytes, OnnxMessage kind, uint64_t field, int graphs) {
    if (kind == OnnxMessage::Tensor && field == kRawDataField) {
      const ByteRange range{static_cast<uint64_t>(bytes.begin() - file_.begin()), bytes.size()};
      appendDelimited(out, {reinterpret_cast<const char*>(&range), sizeof range});
    } else if (const std::optional<OnnxMessage> child = childOf(kind, field)) {
      appendDelimited(out, strip(bytes, *child, graphs));
    } else {
      appendDelimited(out, bytes);
    }
  }

  std::string_view file_;
  int64_t nodes_ = 0;
};

}  // namespace

std::string withoutRawData(std::string_view file, OnnxMessage kind) { return Stripper(file).strip(file, kind, 0); }

ByteRange rangeIn(std::string_view rawData) {
  ByteRange range;
  ensure(rawData.size() == sizeof range, "raw data must have been replaced by its range");
  std::memcpy(&range, rawData.data(), sizeof range);
  return range;
}

}  // namespace temper
