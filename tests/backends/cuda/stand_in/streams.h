#pragma once

#include "tests/backends/cuda/stand_in/hooks.h"
#include "tests/backends/cuda/stand_in/stand_in.h"

struct CUfunc_st {  // NOLINT(readability-identifier-naming)
  std::string name;
  emulator::Entry entry;
  unsigned mostSharedBytes = 48 << 10;
};

namespace emulator {

void enterContext();
/// An error unless this thread has entered the context. After a fault, it is that fault for good.
CUresult contextStatus();
const std::string& faultReason();

/// Runs all the work that is waiting.
CUresult drain();

}  // namespace emulator
