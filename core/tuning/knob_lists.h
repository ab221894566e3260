#pragma once

#include "core/tuning/space.h"

/// For a Target that writes a Space.
namespace temper {

using Numbers = std::vector<int64_t>;

/// The ascending values up to the first that covers the extent.
Numbers upTo(Numbers values, int64_t extent);

/// Its default, which it gives, is the largest value that is at most `wanted`, or else the smallest.
int64_t addOrdinal(Space& space, const char* name, const char* help, const Numbers& values, int64_t wanted);

void addCategorical(Space& space, const char* name, const char* help, const std::vector<std::string>& values,
                    const char* chosen);

}  // namespace temper
