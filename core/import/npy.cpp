#include "core/import/npy.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>

#include "core/graph/movement.h"
#include "core/import/messages.h"

namespace temper {
namespace {

constexpr std::string_view kMagic = "\x93NUMPY";
constexpr size_t kAlignment = 64;

using Code = std::pair<std::string_view, DType>;
constexpr std::array<Code, 11> kCodes{{{"f4", DType::F32},
                                       {"f8", DType::F64},
                                       {"f2", DType::F16},
                                       {"i1", DType::I8},
                                       {"u1", DType::U8},
                                       {"i2", DType::I16},
                                       {"u2", DType::U16},
                                       {"i4", DType::I32},
                                       {"u4", DType::U32},
                                       {"i8", DType::I64},
                                       {"b1", DType::Bool}}};

[[noreturn]] void damaged() { throw InputError("the header of this .npy file is damaged"); }

/// The text between `open` and `close` that follows a key of the header, which is a Python dictionary.
std::string_view entry(std::string_view header, std::string_view key, std::string_view open, std::string_view close) {
  const size_t start = header.find_first_of(open, header.find(':', header.find(key)));
  const size_t end = start == std::string_view::npos ? start : header.find_first_of(close, start + 1);
  if (end == std::string_view::npos) damaged();
  return header.substr(start + 1, end - start - 1);
}

DType dtypeOf(std::string_view descr) {
  constexpr std::string_view kAdvice = "Save each input as one plain array of numbers";
  if (descr.starts_with('(')) throw InputError("this array has named fields. {}", kAdvice);
  if (descr == "|O") throw InputError("this holds pickled Python objects, such as a dictionary. {}", kAdvice);
  const auto* code = std::ranges::find(kCodes, descr.substr(descr.empty() ? 0 : 1), &Code::first);
  if (code == kCodes.end()) {
    throw InputError("{} is not a supported element type. Convert the array to float32 or int64", inQuotes(descr));
  }
  return code->second;
}

Shape shapeIn(std::string_view text) {
  Shape shape;
  for (size_t at = 0; (at = text.find_first_not_of(", L", at)) != std::string_view::npos;) {
    const auto [end, error] = std::from_chars(text.begin() + at, text.end(), shape.emplace_back());
    if (error != std::errc()) damaged();
    at = end - text.begin();
  }
  checkShape(shape);
  return shape;
}

Tensor fromColumnMajor(const Tensor& stored) {
  Tensor tensor(stored.type());
  Layout layout = contiguous({stored.shape().rbegin(), stored.shape().rend()});
  std::ranges::reverse(layout.strides);
  const int64_t size = byteSize(stored.dtype());
  std::byte* to = tensor.bytes().data();
  for (const int64_t from : offsetsOf(stored.shape(), layout)) to = std::copy_n(&stored.bytes()[from * size], size, to);
  return tensor;
}

}  // namespace

Tensor parseNpy(std::string_view file) {
  if (file.starts_with("PK")) throw InputError("this is an .npz archive. Save each input with numpy.save");
  if (!file.starts_with(kMagic) || file.size() < 12) throw InputError("this is not a .npy file");
  const size_t lengthSize = file[kMagic.size()] == 1 ? 2 : 4;
  uint32_t length = 0;
  std::memcpy(&length, &file[kMagic.size() + 2], lengthSize);
  file.remove_prefix(kMagic.size() + 2 + lengthSize);
  if (length > file.size()) damaged();
  const std::string_view header = file.substr(0, length);
  const std::string_view data = file.substr(length);

  const std::string_view descr = entry(header, "descr", "'\"[", "'\"");
  const TensorType type{dtypeOf(descr), shapeIn(entry(header, "shape", "(", ")"))};
  if (std::ssize(data) != type.bytes()) {
    throw InputError("{} takes {} bytes, but the file has {}", textOf(type), type.bytes(), data.size());
  }
  Tensor tensor(type);
  std::ranges::copy(std::as_bytes(std::span(data)), tensor.bytes().begin());
  for (int64_t at = 0; descr[0] == '>' && at < type.bytes(); at += byteSize(type.dtype)) {
    std::ranges::reverse(tensor.bytes().subspan(at, byteSize(type.dtype)));
  }
  const bool columnMajor = entry(header, "fortran_order", ":", ",}").find("True") != std::string_view::npos;
  return columnMajor && type.count() > 0 ? fromColumnMajor(tensor) : tensor;
}

void writeNpy(std::ostream& stream, const Tensor& tensor) {
  const Tensor stored = tensor.dtype() == DType::BF16 ? tensor.converted(DType::F32) : tensor;
  std::string header = fmt::format("{{'descr': '{}{}', 'fortran_order': False, 'shape': ({}{}), }}",
                                   byteSize(stored.dtype()) == 1 ? '|' : '<',
                                   std::ranges::find(kCodes, stored.dtype(), &Code::second)->first,
                                   fmt::join(stored.shape(), ", "), stored.shape().size() == 1 ? "," : "");
  const size_t before = kMagic.size() + 4;
  header.append(kAlignment - 1 - (before + header.size()) % kAlignment, ' ').push_back('\n');
  stream << kMagic << '\1' << '\0' << static_cast<char>(header.size()) << static_cast<char>(header.size() >> 8)
         << header;
  stream.write(reinterpret_cast<const char*>(stored.bytes().data()), stored.type().bytes());
}

}  // namespace temper
