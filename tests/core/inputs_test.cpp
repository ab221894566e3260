#include <QTemporaryDir>
#include <QTest>
#include <random>

#include "core/graph/interpreter.h"
#include "core/import/data_folder.h"
#include "core/import/formula.h"
#include "core/import/tensor_file.h"
#include "tests/support/files.h"
#include "tests/support/onnx_writer.h"
#include "tests/support/refusal.h"
#include "tests/support/samples.h"

using namespace temper;
using namespace temper::test::onnx;
namespace fs = std::filesystem;

using Integers = std::vector<int64_t>;

class InputsTest : public QObject {
  Q_OBJECT

  fs::path here() const { return folder_->path().toStdString(); }

  Workload saved(const std::string& graph) const {
    test::writeFile(here() / "model.onnx", model(graph));
    return {here() / "model.onnx"};
  }

  static DeclaredInput declared(std::string name, DType dtype, std::vector<Extent> shape) {
    return {std::move(name), dtype, std::move(shape)};
  }

  Tensor readNpy(const std::string& header, const std::string& data) const {
    test::writeFile(here() / "a.npy",
                    std::string("\x93NUMPY\1\0", 8) + static_cast<char>(header.size()) + '\0' + header + data);
    return readTensorFile(here() / "a.npy").tensor;
  }

  std::optional<QTemporaryDir> folder_;

private slots:
  void init() { folder_.emplace(); }

  void assumesALengthThatTheModelCanTake() {
    Workload workload = test::sampleNamed("bert").workload;
    workload.dims = {{"batch", 3}};
    const Model model = importModel(workload);
    QCOMPARE(model.dimensions.size(), 2);
    QVERIFY(model.dimensions[0].value == 3);
    QVERIFY(!model.dimensions[0].assumed);
    QVERIFY(model.dimensions[1].name == "sequence");
    QVERIFY(model.dimensions[1].assumed);
    QCOMPARE(model.dimensions[1].value, 64);
  }

  void refusesBadDimensions() {
    const test::Sample sample = test::sampleNamed("bert");
    const std::string& source = sample.workload.source;
    VERIFY_REFUSED("no dimension \"seq\". It has \"batch\", \"sequence\"", importModel({source, {{"seq", 8}}}));
    VERIFY_REFUSED("not -1", importModel({source, {{"batch", -1}}}));
    VERIFY_REFUSED("sequence=65). It takes \"sequence\" from 1 to 64. Check --dim",
                   importModel({source, {{"sequence", 65}}}));
    VERIFY_REFUSED("is 2 in the data, not 5", importModel({source, {{"batch", 5}}}, sample.data));
  }

  void keepsACacheAndItsMaskInStep() {
    for (const std::string total : {"total_sequence", "past + seq", "s31"}) {
      const std::vector inputs{declared("input_ids", DType::I64, {"n", "seq"}),
                               declared("attention_mask", DType::I64, {"n", total}),
                               declared("past_key_values.0.key", DType::F32, {"n", 4, "past", 16})};
      QCOMPARE(guessDimensions(inputs, {})[0], (DimensionValues{{"n", 1}, {"seq", 1}, {"past", 127}, {total, 128}}));
      QCOMPARE(guessDimensions(inputs, {{"past", 10}, {"seq", 3}})[0].at(total), 13);
      QCOMPARE(guessDimensions(inputs, {{total, 20}})[0].at("past"), 19);
    }
  }

  void assumesAnImage() {
    QCOMPARE(guessDimensions({declared("pixel_values", DType::F32, {"a", "b", "c", "d"})}, {})[0],
             (DimensionValues{{"a", 1}, {"b", 3}, {"c", 224}, {"d", 224}}));
  }

  void worksOutFormulas() {
    const DimensionValues values{{"s0", 7}};
    QCOMPARE(evaluateFormula("2*(s0 + 1)//3 - 1", values), 4);
    for (const char* text : {"s0", "s1 + 1", "s0 +", "s0/0", "(s0+1", "s0 - 8", "batch-size"})
      QVERIFY2(!evaluateFormula(text, values), text);
  }

  void takesAShapeFromTheData() {
    const Workload workload = saved(input("x", DType::F32, {"n"}) + input("shape", DType::I64, {2}) +
                                    node("Reshape", {"x", "shape"}, {"y"}) + output("y"));
    VERIFY_REFUSED("the input \"shape\". Give --data", importModel(workload));
    writeTensorFile(here() / "x.npy", {"", Tensor({DType::F64, {6}})});
    writeTensorFile(here() / "shape.npy", {"", doubles({2}, {3, 2})});
    const Model model = importModel(workload, here());
    QCOMPARE(interpret(model.graph, model.inputs)[0].type(), (TensorType{DType::F32, {3, 2}}));
  }

  void refusesDataThatDoesNotFit() {
    const Workload workload = saved(input("ids", DType::I64, {"n", 2}) + output("ids"));
    VERIFY_REFUSED("does not exist", importModel(workload, here() / "missing"));
    VERIFY_REFUSED("Save it there as ids.npy or input_0.pb", importModel(workload, here()));
    writeTensorFile(here() / "ids.npy", {"", integers({2}, {1, 2})});
    VERIFY_REFUSED("the shape is [2], but the model takes [n,2]", importModel(workload, here()));
    writeTensorFile(here() / "ids.npy", {"", doubles({1, 2}, {1, 2.5})});
    VERIFY_REFUSED("cannot hold these float32 values", importModel(workload, here()));
  }

  void oneFileNeverServesTwoInputs() {
    const Workload workload =
        saved(input("input_1", DType::I64, {}) + input("input_2", DType::I64, {}) + output("input_1"));
    for (const char* name : {"input_0.npy", "input_1.npy"}) writeTensorFile(here() / name, {"", integers({}, {1})});
    VERIFY_REFUSED("for input \"input_1\" or for input \"input_2\"", importModel(workload, here()));
  }

  void aSwitchMustAgreeWithTheData() {
    Workload workload = saved(input("flag", DType::Bool, {1}) + output("flag"));
    writeTensorFile(here() / "flag.npy", {"", integers({1}, {0})});
    workload.dims = {{"flag", 1}};
    VERIFY_REFUSED("input \"flag\" is 0 in the data, not 1", importModel(workload, here()));
    workload.dims = {{"flag", 0}};
    QCOMPARE(importModel(workload, here()).inputs[0].integers(), Integers{0});
  }

  void namedTensorsGoByTheirNames() {
    const Workload workload = saved(input("a", DType::I64, {}) + input("b", DType::I64, {}) + output("a"));
    writeTensorFile(here() / "input_0.pb", {"b", integers({}, {2})});
    writeTensorFile(here() / "input_1.pb", {"a", integers({}, {1})});
    const Model model = importModel(workload, here());
    QCOMPARE(model.inputs[0].integers(), Integers{1});
    QCOMPARE(writeOutputs(model, interpret(model.graph, model.inputs), here(), here() / "out"),
             std::vector{here() / "out/output_0.pb"});
  }

  void outputsStayInTheirFolderAndReplaceNoInput() {
    const Workload workload = saved(input("x", DType::I64, {}) + node("Neg", {"x"}, {"../y"}) +
                                    node("Abs", {"x"}, {".._y"}) + output("../y") + output(".._y") + output("x"));
    writeTensorFile(here() / "x.npy", {"", integers({}, {3})});
    const Model model = importModel(workload, here());
    const std::vector<fs::path> paths = writeOutputs(model, interpret(model.graph, model.inputs), here(), here());
    QCOMPARE(paths, (std::vector{here() / "_.._y.npy", here() / "_.._y_2.npy", here() / "x_2.npy"}));
    QCOMPARE(readTensorFile(paths[0]).tensor.integers(), Integers{-3});
  }

  void tensorFilesKeepTheirValues() {
    std::mt19937 random(1);
    for (int round = 0; round < 120; ++round) {
      TensorType type{static_cast<DType>(round % (static_cast<int>(DType::Bool) + 1)), Shape(random() % 4)};
      for (int64_t& extent : type.shape) extent = static_cast<int64_t>(random() % 9);
      const Tensor tensor = materialise(SeededTensor{type, random(), -100, 100});
      for (const char* name : {"a.pb", "a.npy"}) {
        writeTensorFile(here() / name, {"a", tensor});
        const Tensor read = readTensorFile(here() / name).tensor;
        QCOMPARE(read.shape(), type.shape);
        QCOMPARE(read.doubles(), tensor.doubles());
        QVERIFY(read.dtype() == type.dtype || type.dtype == DType::BF16);
      }
    }
  }

  void readsNpyInEitherOrder() {
    QCOMPARE(readNpy("{'descr': '|u1', 'fortran_order': True, 'shape': (2, 3), }", "\1\4\2\5\3\6").integers(),
             (Integers{1, 2, 3, 4, 5, 6}));
    QCOMPARE(readNpy("{'shape': (1,), 'descr': '>i2', 'fortran_order': False}", "\1\2").integers(), Integers{258});
  }

  void refusesBadNpy() {
    VERIFY_REFUSED("\"<U1\" is not a supported",
                   readNpy("{'descr': '<U1', 'fortran_order': False, 'shape': ()}", "abcd"));
    VERIFY_REFUSED("named fields", readNpy("{'descr': [('_f4', '<i4')], 'fortran_order': False, 'shape': ()}", "abcd"));
    VERIFY_REFUSED("pickled", readNpy("{'descr': '|O', 'fortran_order': False, 'shape': (1,)}", "x"));
    VERIFY_REFUSED("the file has 1", readNpy("{'descr': '<f4', 'fortran_order': False, 'shape': (1000000000,)}", "x"));
    VERIFY_REFUSED("damaged", readNpy("{'descr': '<f4'}", ""));
  }

  void sampleInputsAreValid() {
    for (const test::Sample& sample : test::allSamples()) {
      if (sample.name.ends_with("/1")) continue;
      const Model model = importModel(sample.workload);
      for (const Tensor& result : interpret(model.graph, sampleInputs(model, 1))) {
        QVERIFY2(std::ranges::all_of(result.doubles(), [](double x) { return std::isfinite(x); }), sample.name.c_str());
      }
    }
  }

  void sampleTokensVaryAndMasksHideNothing() {
    const Model bert = importModel(test::sampleNamed("bert").workload);
    const std::vector<Tensor> inputs = sampleInputs(bert, 1);
    QCOMPARE(inputs[0].integers(), sampleInputs(bert, 1)[0].integers());
    QVERIFY(inputs[0].integers() != sampleInputs(bert, 2)[0].integers());
    QCOMPARE(inputs[1].integers(), Integers(64, 1));
    for (const auto& [name, neutral] :
         {std::pair{"attention_fully_masked_rows", 0}, {"attention_multiplied_mask", 1}}) {
      const Tensor mask = sampleInputs(importModel({test::dataPath("awkward") / name}), 1)[3];
      QCOMPARE(mask.doubles(), std::vector<double>(mask.count(), neutral));
    }
  }
};

QTEST_GUILESS_MAIN(InputsTest)
#include "inputs_test.moc"
