#pragma once

#include <map>
#include <optional>
#include <string>
#include <variant>

#include "core/graph/size.h"
#include "core/graph/tensor.h"
#include "core/import/tensor_file.h"

namespace temper {

/// A number, or the name of a symbolic dimension.
using Extent = std::variant<int64_t, std::string>;

/// What becomes of an input that the user's data lacks.
enum class Absent : uint8_t {
  Refused,
  Zeros,  ///< In the shape of the first input, as are
  Ones,
  Omitted,  ///< The model has a value of its own, and takes the input only if the data has it.
};

/// An input as a model declares it.
struct DeclaredInput {
  std::string name;
  DType dtype = DType::F32;
  std::optional<std::vector<Extent>> shape;
  Absent absent = Absent::Refused;
  bool inPlace = false;  ///< It is a cache that becomes a State whenever no data gives it, and not only to generate.
  int64_t window = 0;    ///< Of a cache, if only so many of its latest tokens are ever read.
};

/// Whether it holds a decoder's past keys or values.
bool isCache(const DeclaredInput& input);

constexpr const char* kBatchDimension = "batch";
constexpr const char* kSequenceDimension = "sequence";
constexpr const char* kPastDimension = "past";
/// Of a generator with LongRoPE: its text's tokens once all that are being fed are in, or the short context if more.
constexpr const char* kLengthDimension = "length";
/// These three are given, stored and shown like dimensions, unless the model has one of the name.
constexpr const char* kContextDimension = "context";
constexpr const char* kCacheBitsDimension = "cache_bits";
constexpr const char* kChunkDimension = "chunk";  ///< The most tokens of a prompt that one pass takes.
constexpr int64_t kShortestContext = 4;
/// The input by which Optimum's merged decoders choose whether to read their cache.
constexpr const char* kCacheBranch = "use_cache_branch";

using DimensionValues = std::map<std::string, int64_t>;

/// What a user asks of a model's shapes.
struct DimensionRequest {
  DimensionValues values;               ///< A ranged dimension has its highest.
  DimensionValues lowest;               ///< Of the ranged ones.
  std::span<const NamedTensor> inputs;  ///< As in Workload.
  std::optional<int64_t> context;       ///< Asks for a generator. bindAndBuild takes these two out of `values`.
  std::optional<int64_t> chunk;
  std::optional<int64_t> shortContext;  ///< The longest text for which LongRoPE takes its short factors.
};

/// Sets a dimension from "128" or "1..512". Throws InputError.
void parseDimension(const std::string& name, std::string_view text, DimensionValues& values, DimensionValues& lowest);

/// Of a decoder with a cache, the dimension that counts its cached tokens.
std::optional<std::string> pastDimensionOf(const std::vector<DeclaredInput>& inputs);

/// Every dimension as a size. One that is not `given` follows the ranged ones as it would follow fixed ones.
std::map<std::string, Size> sizesOfDimensions(const std::vector<DeclaredInput>& inputs, const DimensionValues& given,
                                              const DimensionValues& values, std::span<const SizeRange> ranges);

/// The names of the symbolic dimensions, in order of first use.
std::vector<std::string> dimensionNames(const std::vector<DeclaredInput>& inputs);

/// Ways to give a value to every dimension that `given` leaves open, the likeliest first. What a dimension is for is
/// judged by its name and place. One that follows from others, such as `past + 1`, is worked out.
std::vector<DimensionValues> guessDimensions(const std::vector<DeclaredInput>& inputs, const DimensionValues& given);

}  // namespace temper
