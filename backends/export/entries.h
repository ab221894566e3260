#pragma once

#include "backends/export/interface.h"

namespace temper::exported {

/// For a bundle with entries, the fields with which C chooses one, and copies arrays into and out of its padded
/// buffers. `placeOf` gives the C for a buffer's place.
Fields entriesOf(const ExportBundle& bundle, const std::function<std::string(int buffer)>& placeOf);

/// The identifier of each ranged dimension.
std::vector<std::string> sizeParametersOf(const Plan& plan);

/// In C, with each dimension as `named` spells it.
std::string expressionOf(const Size& size, const std::function<std::string(const std::string&)>& named);

}  // namespace temper::exported
