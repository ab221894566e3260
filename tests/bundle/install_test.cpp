#include <QRegularExpression>
#include <QTest>

#include "tests/app/exports.h"
#include "tests/support/files.h"

using namespace temper::test;
namespace fs = std::filesystem;

class InstallTest : public QObject {
  Q_OBJECT

  Shell shell_;
  const fs::path home_ = shell_.path("año de prueba");
  const fs::path prefix_ = home_ / "mis programas";
  const std::string temper_ = prefix_ / "bin/temper";

  /// What bash offers after these words, as it would at the prompt.
  QStringList completions(const std::string& line) const {
    const std::string printed =
        succeed(home_, {dataPath("../bundle/complete"), prefix_ / "share/bash-completion/completions/temper", line});
    return QString::fromStdString(printed).split('\n', Qt::SkipEmptyParts);
  }

private slots:
  void initTestCase() {
    create_directories(home_);
    succeed(home_, {"cmake", "--install", TEMPER_BIN "/..", "--prefix", prefix_});
  }

  void tunesAModelAwayFromTheCheckout() {
    fs::copy(dataPath("models/vit"), home_ / "mi visión", fs::copy_options::recursive);
    const std::string model = "mi visión/model.onnx";
    const std::string project = "--project=mi señal.temper";
    QVERIFY(
        mentions(succeed(home_, {temper_, "tune", model, project, "--trials", "14", "--json"}), R"("verified": true)"));
    succeed(home_, {temper_, "run", model, project, "--data", "mi visión/test_data_set_0", "--out", "é", "--tolerance",
                    "2e-4"});
    QVERIFY(mentions(succeed(home_, {prefix_ / "bin/temper-gui", "--version"}), TEMPER_VERSION));
    QVERIFY(!mentions(succeed(home_, {"ldd", temper_, prefix_ / "bin/temper-gui"}),
                      fs::canonical(TEMPER_BIN "/..").string()));
  }

  void theManPageAndTheCompletionHaveEveryCommandAndOption() {
    const auto page = [&](const char* name) {
      return succeed(
          home_, {"env", "MANWIDTH=200", "LC_ALL=C", "man", "--warnings", "--manpath", prefix_ / "share/man", name});
    };
    const std::string manual = page("temper");
    QVERIFY2(!mentions(manual, "warning:"), manual.substr(0, 300).c_str());
    QVERIFY2(!mentions(page("temper-gui"), "warning:"), manual.substr(0, 300).c_str());
    const QString help = QString::fromStdString(succeed(home_, {temper_, "--help"}));
    QStringList commands;
    for (const auto& match : QRegularExpression(R"(\n  ([a-z][a-z-]+) )").globalMatch(help))
      commands << match.captured(1);
    QVERIFY(commands.size() > 15);
    QCOMPARE(completions("temper "), commands + QStringList({"--help", "--version"}));
    for (const QString& name : commands) {
      const std::string command = name.toStdString();
      const size_t start = manual.find("\n   " + command + '\n');
      QVERIFY2(start != std::string::npos, command.c_str());
      const QString section =
          QString::fromStdString(manual.substr(start + 1)).section(QRegularExpression(R"(\n {0,3}\S)"), 0, 0);
      const QStringList offered = completions("temper " + command + " --");
      const QString own = QString::fromStdString(succeed(home_, {temper_, command, "--help"}));
      for (const auto& match : QRegularExpression(R"(\n  (--[a-z-]+))").globalMatch(own)) {
        QVERIFY2(offered.contains(match.captured(1)), qPrintable(name + match.captured(1)));
        QVERIFY2(section.contains(match.captured(1)), qPrintable(name + match.captured(1)));
      }
    }
  }

  void bashCompletesValues() {
    writeFile(home_ / "swin ñ.onnx", "");
    QCOMPARE(completions("temper tune swin"), QStringList({"swin-small", "swin-tiny", "swin ñ.onnx"}));
    QCOMPARE(completions("temper tune x --target npu:e"), QStringList("edge"));
    QCOMPARE(completions("temper tune x --strategy e"), QStringList("evolutionary"));
    QCOMPARE(completions("temper profile x --schedules v"), QStringList("vendor-like"));
    QCOMPARE(completions("temper tune x --trials "), QStringList());
  }

  void theDesktopOpensAProjectWithTheWindow() {
    const fs::path share = prefix_ / "share";
    QCOMPARE(succeed(home_, {"desktop-file-validate", share / "applications/temper.desktop"}), "");
    succeed(home_, {"update-mime-database", share / "mime"});
    succeed(home_, {"update-desktop-database", share / "applications"});
    QVERIFY(mentions(readFile(share / "mime/globs2"), "application/x-temper-project:*.temper"));
    QVERIFY(mentions(readFile(share / "applications/mimeinfo.cache"), "application/x-temper-project=temper.desktop"));
    QVERIFY(exists(share / "icons/hicolor/scalable/apps/temper.svg"));
    QVERIFY(exists(share / "doc/temper/docs/cli.md"));
  }
};

QTEST_GUILESS_MAIN(InstallTest)
#include "install_test.moc"
