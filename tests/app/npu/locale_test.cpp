#include <QTest>

#include "tests/app/exports.h"
#include "tests/support/files.h"
#include "tests/support/german.h"

using namespace temper::test;
using nlohmann::json;

namespace {

using Files = std::map<std::string, std::string>;

/// One of each kind that people edit, with decimals in it.
Files samples() {
  return {{"npu.json", "{\n  \"base\": \"edge\",\n  \"mhz\": 512.5\n}\n"},
          {"scenario.json",
           "{\n\"npu\": \"npu.json\",\n\"tenants\": [{\"workload\": \"softmax:rows=8,cols=8\", \"per_second\": 2.5, "
           "\"requests\": 9}]\n}\n"},
          {"space.csv", "tile,ratio,time_ms\n8,0.5,1.5\n16,0.5,0.25\n16,1.5,1200.125\n"},
          {"gpt2.json", readFile(dataPath("configs/gpt2/config.json"))},
          {"schedules.json", readFile(dataPath("projects/format-5/schedules.json"))}};
}

/// All that the commands give, but for what differs between any two runs.
QStringList resultsOn(const Files& files, const Words& wrapper = {}) {
  const Shell shell;
  for (const auto& [name, text] : files) writeFile(shell.path(name), text);
  const auto run = [&](const Words& words) {
    const Result result = shell.run(words, wrapper);
    if (result.status != 0) throw std::runtime_error(words[0] + ": " + result.errors);
    return result.out;
  };
  const Words subject{"matmul:m=48,n=64,k=80", "--target", "npu:npu.json"};
  const auto on = [&](Words words) {
    words.insert(words.begin() + 1, subject.begin(), subject.end());
    return run(words);
  };
  std::string text = run({"inspect", "gpt2.json", "--json"}) + run({"inspect", "space.csv"}) +
                     run({"simulate", "scenario.json"}) + run({"import-schedules", "schedules.json"});
  const json tuned = json::parse(
      on({"tune", "--trials", "40", "--strategy", "evolutionary:preset=ansor:batch=8", "--timeout", "60.5", "--json"}));
  text += tuned["kernels"].dump() + tuned["tuned_ms"].dump() + on({"profile"}) + on({"explain"});
  on({"export", "--out", "out"});
  run({"export-schedules", "--out", "kept.json"});
  for (const char* name : {"out/npu.json", "out/README.md", "kept.json"}) text += readFile(shell.path(name));
  return QString::fromStdString(text).remove(shell.path("").c_str()).split('\n');
}

}  // namespace

class LocaleTest : public QObject {
  Q_OBJECT

  QStringList plain_;

private slots:
  void initTestCase() { plain_ = resultsOn(samples(), {"env", "LC_ALL=C"}); }

  void decimalCommasChangeNothing() {
    const GermanLocale german;
    const Words wrapper{"env", "LOCPATH=" + german.folder(), std::string("LC_ALL=") + GermanLocale::kName};
    Words probe = wrapper;
    probe.insert(probe.end(), {"locale", "decimal_point"});
    QCOMPARE(succeed(german.folder(), probe), ",\n");
    QCOMPARE(resultsOn(samples(), wrapper), plain_);
  }

  void filesFromWindowsChangeNothing() {
    Files files = samples();
    for (auto& [name, text] : files)
      text = "\xef\xbb\xbf" + QByteArray::fromStdString(text).replace("\n", "\r\n").toStdString();
    QCOMPARE(resultsOn(files), plain_);
  }
};

QTEST_GUILESS_MAIN(LocaleTest)
#include "locale_test.moc"
