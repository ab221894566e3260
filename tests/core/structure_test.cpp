#include "core/project/structure.h"

#include <QTest>

#include "core/support/csv.h"
#include "tests/support/files.h"

using namespace temper;
using namespace temper::test;

class StructureTest : public QObject {
  Q_OBJECT

private slots:
  void everySampleIsWiredFromItsInputsToItsOutputs() {
    for (const auto& folder : std::filesystem::directory_iterator(dataPath("models"))) {
      if (!exists(folder.path() / "model.onnx")) continue;
      const Model model = loadModel({folder.path() / "model.onnx"});
      const Structure structure = structureOf(model);
      const size_t ports = model.plan.inputs.size() + model.plan.outputs.size();
      QCOMPARE(structure.fused.size(), model.plan.steps.size() + ports);
      for (const Diagram* diagram : {&structure.imported, &structure.fused}) {
        for (int index = 0; const Box& box : *diagram) {
          QVERIFY(std::ranges::all_of(box.inputs, [index](int input) { return input < index; }));
          QVERIFY(box.kind != Box::Kind::Output || !box.inputs.empty());
          QVERIFY2(box.op != "MatMul" || box.step, box.name.c_str());
          ++index;
        }
      }
      const int64_t peak = std::ranges::max(liveBytesOf(structure, model.plan.steps.size()));
      QVERIFY(peak <= model.plan.arenaBytes);
      QVERIFY(2 * peak > model.plan.arenaBytes);
    }
  }

  void memoryFollowsTheStepsOfThePass() {
    const std::vector<int64_t> bytes = liveBytesOf({.buffers = {{"a", "", 5, 0, 1}, {"b", "", 7, 1, 2}}}, 3);
    QVERIFY(bytes == std::vector<int64_t>({5, 12, 7}));
    const Trace trace{.events = {{2, 0, 50, 60}, {0, 1, 4, 9}, {0, 0, 3, 9}}};
    QVERIFY((liveBytesOverTime(bytes, trace) == std::vector<std::pair<int64_t, int64_t>>{{3, 5}, {50, 7}}));
  }

  void textStaysTextInASpreadsheet() {
    QCOMPARE(csvText("plain name"), "plain name");
    QCOMPARE(csvText("a,\"b\"\n"), "\"a,\"\"b\"\"\n\"");
    QCOMPARE(csvText("=1+1"), "'=1+1");
    QCOMPARE(csvText(" @x;=y"), "\"' @x;=y\"");
  }
};

QTEST_APPLESS_MAIN(StructureTest)
#include "structure_test.moc"
