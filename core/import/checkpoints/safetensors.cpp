#include "core/import/checkpoints/safetensors.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <set>

#include "core/graph/builder.h"
#include "core/import/json_file.h"
#include "core/import/messages.h"
#include "core/import/wrong_formats.h"

namespace temper {
namespace {

static_assert(std::endian::native == std::endian::little, "safetensors files are little-endian");

constexpr size_t kLengthBytes = sizeof(uint64_t);
/// Enough for 100,000 tensors, and parsed within a second.
constexpr uint64_t kMaxHeaderBytes = 16 << 20;
constexpr const char* kDownloadAgain = "Download or save it again";

/// Of any type that the format has, since a tensor that the model does not read still takes its room.
int64_t bitsOfElement(const std::string& dtype) {
  static const std::map<std::string, int64_t> kBits{
      {"F4", 4},   {"F6_E2M3", 6}, {"F6_E3M2", 6}, {"BOOL", 8},  {"U8", 8},   {"I8", 8},
      {"I16", 16}, {"U16", 16},    {"F16", 16},    {"BF16", 16}, {"I32", 32}, {"U32", 32},
      {"F32", 32}, {"I64", 64},    {"U64", 64},    {"F64", 64},  {"C64", 64}};
  if (dtype.starts_with("F8_")) return 8;
  if (!kBits.contains(dtype)) throw InputError("{} is not a type of the safetensors format", inQuotes(dtype));
  return kBits.at(dtype);
}

std::vector<int64_t> countsIn(const nlohmann::json& entry, const char* key) {
  const auto isCount = [](const nlohmann::json& value) {
    return value.is_number_unsigned() && value.get<uint64_t>() <= INT64_MAX;
  };
  if (!entry.contains(key) || !entry[key].is_array() || !std::ranges::all_of(entry[key], isCount))
    throw InputError("its \"{}\" must be a list of whole numbers", key);
  return entry[key];
}

std::string_view headerIn(std::string_view bytes) {
  if (!looksLikeSafetensors(bytes)) {
    refuseWrongFormats(bytes);
    throw InputError("this is not a safetensors file, or it is cut short. {}", kDownloadAgain);
  }
  uint64_t length = 0;
  std::memcpy(&length, bytes.data(), kLengthBytes);
  if (length > kMaxHeaderBytes)
    throw InputError("its header is too large: it claims {} bytes, and the limit is {} MB", length,
                     kMaxHeaderBytes >> 20);
  if (length > bytes.size() - kLengthBytes)
    throw InputError("it is cut short, within its header of {} bytes. {}", length, kDownloadAgain);
  return bytes.substr(kLengthBytes, length);
}

}  // namespace

bool looksLikeSafetensors(std::string_view bytes) { return bytes.size() > kLengthBytes && bytes[kLengthBytes] == '{'; }

SafetensorsFile::SafetensorsFile(MappedFile file) : file_(std::move(file)) {
  const std::string_view text = headerIn(file_.bytes());
  dataOffset_ = kLengthBytes + text.size();
  const nlohmann::json header = within([] { return "its header"; }, [&] { return parseJson(text); });
  const auto entryOf = [](const nlohmann::json& json) {
    if (!json.contains("dtype") || !json["dtype"].is_string()) throw InputError("it has no \"dtype\"");
    const std::vector<int64_t> offsets = countsIn(json, "data_offsets");
    if (offsets.size() != 2 || offsets[0] > offsets[1])
      throw InputError("its \"data_offsets\" must be a start and an end");
    Entry entry{json["dtype"], countsIn(json, "shape"), static_cast<uint64_t>(offsets[0]),
                static_cast<uint64_t>(offsets[1])};
    checkShape(entry.shape);
    const int64_t bytes = ceilDiv(countOf(entry.shape) * bitsOfElement(entry.dtype), 8);
    if (bytes != offsets[1] - offsets[0]) {
      throw InputError("{}{} takes {} bytes, but its \"data_offsets\" span {}", entry.dtype, textOf(entry.shape), bytes,
                       offsets[1] - offsets[0]);
    }
    return entry;
  };
  for (const auto& item : header.items()) {
    if (item.key() == "__metadata__") continue;
    entries_[item.key()] =
        within([&] { return "tensor " + inQuotes(item.key()); }, [&] { return entryOf(item.value()); });
  }
  checkCoverage();
}

void SafetensorsFile::checkCoverage() const {
  std::set<std::tuple<uint64_t, uint64_t, std::string_view>> spans;
  for (const auto& [name, entry] : entries_) spans.emplace(entry.begin, entry.end, name);
  const uint64_t size = file_.bytes().size() - dataOffset_;
  uint64_t covered = 0;
  for (const auto& [begin, end, name] : spans) {
    if (end > size) {
      throw InputError("it is cut short: tensor {} ends at byte {} of the data, and the file holds {}. {}",
                       inQuotes(name), end, size, kDownloadAgain);
    }
    if (begin != covered) {
      throw InputError("tensor {} begins at byte {}, but the one before it ends at {}. {}", inQuotes(name), begin,
                       covered, kDownloadAgain);
    }
    covered = end;
  }
  if (covered != size) throw InputError("its last {} bytes belong to no tensor. {}", size - covered, kDownloadAgain);
}

std::vector<std::string> SafetensorsFile::names() const {
  std::vector<std::string> names;
  for (const auto& [name, entry] : entries_) names.push_back(name);
  return names;
}

Tensor SafetensorsFile::weight(const std::string& name) const {
  static const std::map<std::string, DType> kTypes{
      {"F32", DType::F32}, {"F16", DType::F16}, {"BF16", DType::BF16}, {"F64", DType::F64}};
  const Entry& entry = entries_.at(name);
  if (!kTypes.contains(entry.dtype))
    throw ModelError("tensor {} is {}, but a weight must be F32, F16, BF16 or F64", inQuotes(name), entry.dtype);
  return file_.tensorAt(dataOffset_ + entry.begin, {kTypes.at(entry.dtype), entry.shape});
}

}  // namespace temper
