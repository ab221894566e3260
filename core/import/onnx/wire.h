#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

/// Protobuf copies every byte that it parses, and stops at 2 GB. So the weights are cut out before it sees a model.
namespace temper {

enum class OnnxMessage : uint8_t { Model, Graph, Function, Node, Attribute, Tensor };

struct ByteRange {
  uint64_t offset = 0;
  uint64_t size = 0;
};

/// The message, with each tensor's `raw_data` replaced by its range in `file`. Does not touch the bytes of that data.
/// Throws InputError if the message is malformed.
std::string withoutRawData(std::string_view file, OnnxMessage kind);

/// Reads such a replacement.
ByteRange rangeIn(std::string_view rawData);

}  // namespace temper
