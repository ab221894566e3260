#include "backends/cpu/panels.h"

#include <cstring>

#include "core/kernel/operands.h"

namespace temper::cpu {

Tensor packedWeight(const Kernel& kernel, const Panels& panels, const Tensor& weight) {
  const Term& load = factorOf(kernel, Role::Inner, 1);
  Shape batches = extentsOf(kernel);
  for (size_t axis = 0; axis < batches.size(); ++axis) {
    if (kernel.axes[axis].role != Role::Batch) batches[axis] = 1;
  }
  const int64_t columns = extentOf(kernel, Role::Column);
  const int64_t stepStride = strideOver(kernel, load.layout, Role::Inner).value();
  const int64_t columnStride = strideOver(kernel, load.layout, Role::Column).value();
  const int64_t size = byteSize(load.type);

  Tensor packed({load.type, {countOf(batches), ceilDiv(columns, panels.columns), panels.size()}});
  const std::byte* from = weight.bytes().data();
  std::byte* panel = packed.bytes().data();
  for (const int64_t start : offsetsOf(batches, load.layout)) {
    for (int64_t first = 0; first < columns; first += panels.columns, panel += panels.size() * size) {
      for (int64_t step = 0; step < panels.depth; ++step) {
        std::byte* row = panel + (step / panels.group * panels.group * panels.columns + step % panels.group) * size;
        for (int64_t column = 0; column < std::min(panels.columns, columns - first); ++column) {
          std::memcpy(row + column * panels.group * size,
                      from + (start + step * stepStride + (first + column) * columnStride) * size, size);
        }
      }
    }
  }
  return packed;
}

}  // namespace temper::cpu
