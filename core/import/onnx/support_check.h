#pragma once

#include "core/import/onnx/model.h"

namespace temper {

/// Looks through the whole model before any of it is translated. Throws an InputError that lists every unsupported
/// operator, or that names the limit which its functions would pass once expanded.
void checkSupport(const OnnxModel& model);

}  // namespace temper
