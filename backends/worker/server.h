#pragma once

#include <functional>

#include "core/tuning/target.h"

namespace temper::worker {

using TargetMaker = std::function<std::unique_ptr<Target>(const std::string& name)>;

/// Makes this process a worker: it answers requests on standard input until that closes. When the other side goes away
/// it ends the process, even in the middle of a kernel.
void serve(const TargetMaker& makeTarget);

}  // namespace temper::worker
