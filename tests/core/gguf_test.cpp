#include <QTemporaryDir>
#include <QTest>
#include <set>

#include "core/graph/blocks.h"
#include "core/import/gguf/file.h"
#include "core/import/tensor_file.h"
#include "core/import/workload.h"
#include "tests/support/files.h"
#include "tests/support/refusal.h"

using namespace temper;
using namespace temper::test;

namespace {

std::string sampleGguf() { return readFile(dataPath("gguf/model.gguf")); }

/// The sample, with the number that lies so many bytes after a name changed.
template <typename Number>
std::string withNumber(const std::string& name, size_t after, Number value) {
  std::string bytes = sampleGguf();
  std::memcpy(&bytes.at(bytes.find(name) + name.size() + after), &value, sizeof value);
  return bytes;
}

Model loadBytes(const std::string& bytes) {
  const QTemporaryDir folder;
  const std::string file = folder.filePath("model.gguf").toStdString();
  writeFile(file, bytes);
  return loadModel({.source = file, .dims = {{"sequence", 3}}});
}

}  // namespace

class GgufTest : public QObject {
  Q_OBJECT

private slots:
  void eachTypeDecodesToWhatTheGgufPackageGives() {
    const std::string bytes = sampleGguf();
    std::set<DType> seen;
    for (const auto& [name, tensor] : readGguf(bytes).tensors) {
      if (tensor.type.dtype == DType::F32) continue;
      const Tensor stored = rowsOf(bytes, tensor, std::identity());
      const std::vector<double> all = (isBlocks(stored.type().dtype) ? dequantised(stored) : stored).doubles();
      const std::vector<double> lastRows = readTensorFile(dataPath("gguf") / (name + ".npy")).tensor.doubles();
      QVERIFY2(std::equal(lastRows.rbegin(), lastRows.rend(), all.rbegin()), name.c_str());
      seen.insert(tensor.type.dtype);
    }
    QCOMPARE(seen.size(), 8);
  }

  void theWeightsStayInTheirBlocks() {
    // Rows are padded to panels of 16, which this small model's 20 tokens feel.
    QVERIFY(weightBytesOf(loadBytes(sampleGguf()).plan) < std::ssize(sampleGguf()) * 13 / 10);
  }

  void aLargeWeightCanBeMadeInPieces() {
    const Model model = loadModel({.source = dataPath("gguf/model.gguf")});
    int pieced = 0;
    for (int buffer = 0; buffer < std::ssize(model.plan.buffers); ++buffer) {
      const TensorType& type = model.plan.buffers[buffer].type;
      if (!isBlocks(type.dtype) || type.shape[0] <= kPanelRows) continue;
      const auto weight = std::get<DeferredTensor>(weightOf(model, buffer));
      const Tensor whole = weight.make();
      const Tensor rest = weight.makeRows(kPanelRows, type.shape[0] - kPanelRows);
      QVERIFY(std::ranges::equal(rest.bytes(), whole.bytes().subspan(weight.makeRows(0, kPanelRows).bytes().size())));
      ++pieced;
    }
    QCOMPARE(pieced, 5);
  }

  void anotherTypeIsRefusedByName() {
    constexpr size_t kRankAndShape = 4 + 2 * 8;
    VERIFY_REFUSED("Q2_K", loadBytes(withNumber<uint32_t>("blk.0.attn_q.weight", kRankAndShape, 10)));
    VERIFY_REFUSED("IQ4_NL", loadBytes(withNumber<uint32_t>("blk.0.attn_q.weight", kRankAndShape, 20)));
  }

  void aDamagedFileIsRefusedWithItsCause() {
    const std::string whole = sampleGguf();
    VERIFY_REFUSED("ends before tensor", loadBytes(whole.substr(0, whole.size() - 100)));
    VERIFY_REFUSED("ends within its header", loadBytes(whole.substr(0, 200)));
    VERIFY_REFUSED("version", loadBytes(withNumber<uint32_t>("GGUF", 0, 9)));
    VERIFY_REFUSED("blk.0.ffn_", loadBytes(withNumber<uint32_t>("llama.feed_forward_length", 4, 64)));
    VERIFY_REFUSED("layers.1", loadBytes(withNumber<uint32_t>("llama.block_count", 4, 2)));
  }
};

QTEST_GUILESS_MAIN(GgufTest)
#include "gguf_test.moc"
