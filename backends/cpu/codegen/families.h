#pragma once

#include "backends/cpu/codegen/frame.h"
#include "backends/cpu/knobs.h"

/// Each writes the body of `run` for one kernel family.
namespace temper::cpu {

void emitContraction(Ir& ir, Frame& frame, const Kernel& kernel, const ContractionKnobs& knobs, Footprint& footprint);
void emitBlockMatMul(Ir& ir, Frame& frame, const Kernel& kernel, const BlockKnobs& knobs);
void emitAttention(Ir& ir, Frame& frame, const Kernel& kernel, const AttentionKnobs& knobs);
void emitRowReduce(Ir& ir, Frame& frame, const Kernel& kernel, const StreamKnobs& knobs);
void emitMap(Ir& ir, Frame& frame, const Kernel& kernel, const StreamKnobs& knobs);

}  // namespace temper::cpu
