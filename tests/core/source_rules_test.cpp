// Rules for our own sources that no compiler or linter checks.
#include <fmt/ranges.h>

#include <QRegularExpression>
#include <QTest>
#include <set>

#include "tests/support/files.h"

using namespace temper::test;
namespace fs = std::filesystem;

namespace {

/// By their paths from the root.
std::map<fs::path, QString> sourcesUnder(std::initializer_list<const char*> folders) {
  const fs::path root = dataPath("").parent_path().parent_path().parent_path();
  std::map<fs::path, QString> sources;
  for (const char* folder : folders) {
    for (const fs::path& path : fs::recursive_directory_iterator(root / folder)) {
      if (path.extension() == ".cpp") sources[path.lexically_relative(root)] = QString::fromStdString(readFile(path));
    }
  }
  return sources;
}

/// What a formatted source defines in its anonymous namespaces.
std::set<QString> localNamesIn(const QString& source) {
  static const QRegularExpression kLocal(
      "^namespace \\{\n(.*?)^\\}  // namespace$",
      QRegularExpression::MultilineOption | QRegularExpression::DotMatchesEverythingOption);
  static const QRegularExpression kDefinition(
      R"re(^(?:(?:class|struct|enum class) (\w+)[ ;]|(?!using |namespace |template |static_assert)[a-zA-Z\[](?:[^(={\n<]|<[^\n]*?>)*?[ &*](\w+)(?:\(| =|\{)))re",
      QRegularExpression::MultilineOption);
  std::set<QString> names;
  for (const QRegularExpressionMatch& local : kLocal.globalMatch(source)) {
    for (const QRegularExpressionMatch& definition : kDefinition.globalMatch(local.captured(1)))
      names.insert(definition.captured(definition.lastCapturedIndex()));
  }
  return names;
}

/// The sources of a folder compile as one unity batch. Two local functions of one name may compile there, and yet
/// change which of them a call gets.
std::vector<std::string> clashesAmong(const std::map<fs::path, QString>& sources) {
  std::map<std::pair<fs::path, QString>, fs::path> owners;
  std::vector<std::string> clashes;
  for (const auto& [path, source] : sources) {
    for (const QString& name : localNamesIn(source)) {
      const auto [owner, isFirst] = owners.try_emplace({path.parent_path(), name}, path);
      if (!isFirst)
        clashes.push_back(
            fmt::format("{} is local to both {} and {}", name.toStdString(), owner->second.string(), path.string()));
    }
  }
  return clashes;
}

/// Its failure would not say which part was false.
bool verifiesAConjunction(const QString& source) {
  static const QRegularExpression kStrings(R"re(\x22(?:\\.|[^\x22\\\n])*\x22|\x27.\x27)re");
  static const QRegularExpression kConjunction(R"re(\bQVERIFY2?\((?:[^(),|?]|(\((?:[^()]|(?1))*\)))*?&&)re");
  return QString(source).remove(kStrings).contains(kConjunction);
}

}  // namespace

class SourceRulesTest : public QObject {
  Q_OBJECT

private slots:
  void aClashIsFound() {
    const auto local = [](const char* text) { return QString("namespace {\n\n%1\n\n}  // namespace\n").arg(text); };
    for (const auto& [first, second] :
         {std::pair("int sizeOf(int x) { return x; }", "std::vector<int> sizeOf(double x) {\n}"),
          {"constexpr int kMost = 1;", "const std::array kMost{1, 2};"},
          {"struct Tile {\n};", "enum class Tile : uint8_t { A };"}}) {
      QCOMPARE(clashesAmong({{"a/one.cpp", local(first)}, {"a/two.cpp", local(second)}}).size(), 1);
      QCOMPARE(clashesAmong({{"a/one.cpp", local(first)}, {"b/two.cpp", local(second)}}).size(), 0);
    }
  }

  void localNamesAreUniqueInTheirFolder() {
    const auto sources = sourcesUnder({"app", "backends", "core", "search", "simulator"});
    QCOMPARE_GT(sources.size(), 300);
    const std::vector<std::string> clashes = clashesAmong(sources);
    QVERIFY2(clashes.empty(), fmt::to_string(fmt::join(clashes, "\n")).c_str());
  }

  void eachVerificationChecksOneThing() {
    QVERIFY(verifiesAConjunction("QVERIFY(f(a, b) && c);"));
    QVERIFY(!verifiesAConjunction("QVERIFY(all(x, [] { return a && b; }));\nQVERIFY(!a || (b && c));"));
    for (const auto& [path, source] : sourcesUnder({"tests"})) QVERIFY2(!verifiesAConjunction(source), path.c_str());
  }
};

QTEST_APPLESS_MAIN(SourceRulesTest)
#include "source_rules_test.moc"
