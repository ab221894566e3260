#include "core/import/onnx/element_type.h"

#include <algorithm>
#include <array>

#include "core/support/error.h"

namespace temper {
namespace {

constexpr std::array<std::string_view, 27> kElementTypeNames{
    "undefined", "float32",    "uint8",      "int8",         "uint16",         "int16",      "int32",
    "int64",     "string",     "bool",       "float16",      "float64",        "uint32",     "uint64",
    "complex64", "complex128", "bfloat16",   "float8e4m3fn", "float8e4m3fnuz", "float8e5m2", "float8e5m2fnuz",
    "uint4",     "int4",       "float4e2m1", "float8e8m0",   "uint2",          "int2"};

}  // namespace

DType dtypeOfOnnx(int64_t code) {
  if (code < 0 || code >= std::ssize(kElementTypeNames))
    throw InputError("number {} is not a supported element type", code);
  return dtypeNamed(kElementTypeNames.at(code));
}

int onnxCodeOf(DType dtype) {
  return static_cast<int>(std::ranges::find(kElementTypeNames, nameOf(dtype)) - kElementTypeNames.begin());
}

}  // namespace temper
