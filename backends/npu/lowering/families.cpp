#include "backends/npu/lowering/families.h"

#include "core/support/error.h"

namespace temper::npu {
namespace {

void writeContraction(Writer& writer) {
  const int matmul = matMulOver(writer.kernel(), Role::Inner);
  const int left = writer.factorOf(matmul, 0);
  const int right = writer.factorOf(matmul, 1);
  const std::string resident = wordIn(writer.schedule(), "resident");
  const bool rowsOutside = wordIn(writer.schedule(), "order") != "nm";
  const auto oneTile = [&] {
    const sim::Tile accumulators = writer.tileFor(matmul);
    writer.loop(Role::Inner, [&] {
      writer.fetchOperand(left, resident == "left" || resident == "both");
      writer.fetchOperand(right, resident == "right" || resident == "both");
      writer.multiply(left, right, Role::Inner, accumulators, writer.nest().levels().back().turn);
    });
    writer.bind(matmul, accumulators);
    writer.storeResult(accumulators);
  };
  writer.loop(Role::Batch, [&] {
    writer.loop(rowsOutside ? Role::Row : Role::Column,
                [&] { writer.loop(rowsOutside ? Role::Column : Role::Row, oneTile); });
  });
}

/// The columns are outside, so that what is the same for all rows, such as a bias, is loaded once.
void writeMap(Writer& writer) {
  writer.loop(Role::Column, [&] {
    writer.fetchLoads(std::array{writer.terms().result()}, true);
    writer.loop(Role::Row, [&] { writer.storeResult(); });
  });
}

}  // namespace

Lowered lower(const Kernel& kernel, const Schedule& schedule, const sim::Hardware& hardware) {
  Writer writer(kernel, schedule, hardware);
  switch (kernel.family) {
    case Family::Contraction: writeContraction(writer); break;
    case Family::Attention: writeAttention(writer); break;
    case Family::RowReduce: writeRowReduce(writer); break;
    case Family::Map: writeMap(writer); break;
    case Family::Fallback: bug("a Fallback has no tile program");
  }
  return writer.nest().finish();
}

}  // namespace temper::npu
