#pragma once

#include "backends/cpu/codegen/spans.h"

namespace temper::cpu {

/// The stretch of an Attention's keys outside which its masks hide all from these queries. It begins at a multiple of
/// `unit`. If some query sees no key at all, its softmax is over the masked ones, so the stretch has every key.
/// `head` has its vectors along the keys.
Span visibleKeys(Ir& ir, const Kernel& kernel, const Scope& head, Span queries, int64_t unit);

}  // namespace temper::cpu
