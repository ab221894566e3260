#pragma once

#include <cstddef>
#include <span>
#include <string>

namespace temper {

/// XXH3's 128 bits, in hexadecimal. It tells contents apart, but is no defence against a forger.
std::string digestOf(std::span<const std::byte> bytes);

}  // namespace temper
