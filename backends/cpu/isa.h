#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/tuning/target.h"

namespace temper::cpu {

struct InstructionSet {
  std::string_view name;
  std::string_view triple;  ///< Empty for the host's.
  std::string_view cpu;     ///< The least processor that has it, as LLVM names it.
  int lanes = 4;            ///< Of 32 bits, in its widest register.
  int registers = 16;
};

/// The best first.
std::span<const InstructionSet> allInstructionSets();
/// Throws InputError for an unknown name.
const InstructionSet& instructionSetNamed(std::string_view name);

/// Where a target names an instruction set, this is NEON with sdot, which its Device has as kByteDot.
constexpr std::string_view kNeonWithDot = "neon-dotprod";

/// "x86_64" or "aarch64".
std::string architectureOf(const InstructionSet& isa);

/// This machine, limited to an instruction set if `isa` names one. Throws InputError if it cannot run that.
Device hostDevice(std::string_view isa, int threads);
/// The same, or a typical processor with the instruction set if this one lacks it.
Device anyDevice(std::string_view isa, int threads);

/// Keys of Device::limits.
constexpr const char* kL1Bytes = "l1_bytes";
constexpr const char* kL2Bytes = "l2_bytes";
/// These are there only if the device has the instructions: AVX-512 BF16, and AVX-512 VNNI, AVX-VNNI or AArch64's sdot.
constexpr const char* kBfloatDot = "bf16";
constexpr const char* kByteDot = "vnni";

inline bool has(const Device& device, const char* extension) { return device.limits.contains(extension); }

}  // namespace temper::cpu
