#include "backends/npu/lowering/families.h"
#include "core/kernel/reductions.h"

namespace temper::npu {
namespace {

using Output = Writer::Output;

/// Reads the current rows, a tile at a time.
void reduce(Writer& writer, std::span<const int> round) {
  Terms& terms = writer.terms();
  std::vector<Output> first;
  std::vector<Output> later;
  for (const int term : round) {
    const int sofar = terms.placeholder(terms[term].type, terms.axesOf(term));
    first.push_back({term, writer.tileFor(term)});
    later.push_back({terms.apply(terms[term].op, {sofar, term}), first.back().tile});
    writer.bind(sofar, first.back().tile);
  }
  writer.loop(Role::Inner, [&] {
    writer.fetchLoads(round, false);
    writer.firstOrLater([&] { writer.compute(first); }, [&] { writer.compute(later); });
  });
  for (const auto& [term, tile] : first) writer.bind(term, tile);
}

}  // namespace

void writeRowReduce(Writer& writer) {
  const bool kept = wordIn(writer.schedule(), "resident") == "row" && writer.tiling().tiles(Role::Inner) == 1;
  const bool storesRows = (axesOf(writer.kernel().store).to_ullong() & writer.terms().inner()) != 0;
  writer.fetchLoads(std::array{writer.terms().result()}, true);
  writer.loop(Role::Row, [&] {
    if (kept) return writer.storeResult();
    for (const std::vector<int>& round : reductionRounds(writer.kernel())) reduce(writer, round);
    storesRows ? writer.loop(Role::Inner, [&] { writer.storeResult(); }) : writer.storeResult();
  });
}

}  // namespace temper::npu
