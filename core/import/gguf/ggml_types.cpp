#include "core/import/gguf/ggml_types.h"

#include <fmt/ranges.h>

#include <Eigen/Core>
#include <algorithm>
#include <cstring>

#include "core/support/error.h"

// The layouts are those of ggml's block structs.
namespace temper {
namespace {

float halfAt(const uint8_t* bytes) {
  Eigen::half value;
  std::memcpy(static_cast<void*>(&value), bytes, sizeof value);
  return static_cast<float>(value);
}

/// The low nibbles of `count` bytes, and then their high ones.
void spreadNibbles(const uint8_t* __restrict bytes, int count, uint8_t* __restrict codes) {
  for (int place = 0; place < count; ++place) {
    codes[place] = bytes[place] & 15;
    codes[place + count] = bytes[place] >> 4;
  }
}

void unpackQ4(const uint8_t* bytes, WeightBlock& block) {
  block.scale = halfAt(bytes);
  spreadNibbles(bytes + 2, 16, block.codes.data());
}

void unpackQ5(const uint8_t* bytes, WeightBlock& block) {
  block.scale = halfAt(bytes);
  spreadNibbles(bytes + 6, 16, block.codes.data());
  for (int place = 0; place < 32; ++place) block.codes[place] |= (bytes[2 + place / 8] >> place % 8 & 1) << 4;
}

void unpackQ8(const uint8_t* bytes, WeightBlock& block) {
  block.scale = halfAt(bytes);
  for (int place = 0; place < 32; ++place) block.codes[place] = bytes[2 + place] ^ 128;
}

/// Two scales, and then eight group scales and eight minima in 6 bits each. The last four of each are split up.
void unpackScalesAndMinima(const uint8_t* bytes, WeightBlock& block) {
  block.scale = halfAt(bytes);
  block.minimumScale = halfAt(bytes + 2);
  for (int group = 0; group < 4; ++group) {
    const int scale = bytes[4 + group];
    const int minimum = bytes[8 + group];
    const int rest = bytes[12 + group];
    block.groupScales[group] = static_cast<int8_t>(scale & 63);
    block.offsets[group] = minimum & 63;
    block.groupScales[group + 4] = static_cast<int8_t>((rest & 15) | scale >> 6 << 4);
    block.offsets[group + 4] = rest >> 4 | minimum >> 6 << 4;
  }
}

void unpackQ4K(const uint8_t* bytes, WeightBlock& block) {
  unpackScalesAndMinima(bytes, block);
  for (ptrdiff_t pair = 0; pair < 4; ++pair) spreadNibbles(bytes + 16 + 32 * pair, 32, &block.codes[64 * pair]);
}

void unpackQ5K(const uint8_t* bytes, WeightBlock& block) {
  unpackScalesAndMinima(bytes, block);
  for (ptrdiff_t pair = 0; pair < 4; ++pair) spreadNibbles(bytes + 48 + 32 * pair, 32, &block.codes[64 * pair]);
  for (int place = 0; place < 256; ++place) block.codes[place] |= (bytes[16 + place % 32] >> place / 32 & 1) << 4;
}

void unpackQ6K(const uint8_t* bytes, WeightBlock& block) {
  for (ptrdiff_t half = 0; half < 2; ++half) {
    uint8_t* codes = &block.codes[128 * half];
    spreadNibbles(bytes + 64 * half, 64, codes);
    for (int place = 0; place < 128; ++place)
      codes[place] |= (bytes[128 + 32 * half + place % 32] >> place / 32 * 2 & 3) << 4;
  }
  std::memcpy(block.groupScales.data(), bytes + 192, 16);
  block.scale = halfAt(bytes + 208);
}

constexpr auto kGgmlTypes = std::to_array<GgmlType>({{"F32"},
                                                     {"F16", DType::F16, 1, 2},
                                                     {"BF16", DType::BF16, 1, 2},
                                                     {"Q8_0", DType::Q8_0, 32, 34, unpackQ8},
                                                     {"Q4_0", DType::Q4_0, 32, 18, unpackQ4},
                                                     {"Q5_0", DType::Q5_0, 32, 22, unpackQ5},
                                                     {"Q4_K", DType::Q4_K, 256, 144, unpackQ4K},
                                                     {"Q5_K", DType::Q5_K, 256, 176, unpackQ5K},
                                                     {"Q6_K", DType::Q6_K, 256, 210, unpackQ6K}});

/// By number. ggml has given up those that are empty.
constexpr auto kGgmlNames = std::to_array<std::string_view>(
    {"F32",   "F16",    "Q4_0",  "Q4_1", "",     "",        "Q5_0",   "Q5_1",    "Q8_0",  "Q8_1",   "Q2_K",
     "Q3_K",  "Q4_K",   "Q5_K",  "Q6_K", "Q8_K", "IQ2_XXS", "IQ2_XS", "IQ3_XXS", "IQ1_S", "IQ4_NL", "IQ3_S",
     "IQ2_S", "IQ4_XS", "I8",    "I16",  "I32",  "I64",     "F64",    "IQ1_M",   "BF16",  "",       "",
     "",      "TQ1_0",  "TQ2_0", "",     "",     "",        "MXFP4",  "NVFP4",   "Q1_0"});

}  // namespace

const GgmlType& ggmlTypeNumbered(uint32_t number) {
  const std::string_view name = number < kGgmlNames.size() ? kGgmlNames.at(number) : "";
  if (const auto* found = std::ranges::find(kGgmlTypes, name, &GgmlType::name); found != kGgmlTypes.end())
    return *found;
  std::array<std::string_view, kGgmlTypes.size()> known;
  std::ranges::transform(kGgmlTypes, known.begin(), &GgmlType::name);
  throw InputError("the type {} is not supported. Use a file that has only {}",
                   name.empty() ? fmt::format("numbered {}", number) : std::string(name), fmt::join(known, ", "));
}

const GgmlType& ggmlTypeOf(DType dtype) { return *std::ranges::find(kGgmlTypes, dtype, &GgmlType::dtype); }

}  // namespace temper
