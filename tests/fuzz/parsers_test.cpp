#include "tests/fuzz/parsers.h"

#include <QTest>

#include "core/support/error.h"

using namespace temper::test;

/// A short, seeded part of what the fuzzer does.
class ParsersTest : public QObject {
  Q_OBJECT

  Parser parser_;

private slots:
  void initTestCase_data() {
    QTest::addColumn<QString>("name");
    for (const Parser& parser : parsers()) QTest::newRow(parser.name.c_str()) << parser.name.c_str();
  }

  void init() {
    QFETCH_GLOBAL(QString, name);
    const std::vector<Parser> all = parsers();
    parser_ = *std::ranges::find(all, name.toStdString(), &Parser::name);
  }

  void aChangedInputIsReadOrRefused() {
    constexpr int kInputs = 600;
    const std::vector<std::string> seeds = parser_.seeds();
    for (const std::string& seed : seeds) parser_.read(seed);
    int refused = 0;
    for (int number = 0; number < kInputs; ++number) {
      const std::string input = mutated(seeds[number % seeds.size()], number);
      try {
        parser_.read(input);
      } catch (const temper::Error&) {
        ++refused;
      } catch (const std::exception& error) {
        QFAIL(fmt::format("input {}: {}\n{}", number, error.what(), input).c_str());
      }
    }
    QVERIFY(refused > 0);
    QVERIFY(refused < kInputs);
  }

  void aVeryDeepOrVeryLongListIsRefused() {
    std::string objects = "{\"a\":[";
    for (int count = 0; count < 300'000; ++count) objects += "{},";
    const std::string deep = std::string(200'000, '[') + std::string(200'000, ']');
    for (const std::string& input :
         {objects + "{}],}\n", R"({"blobs":)" + deep + R"(,"cache":)" + deep + R"(,"model_type":)" + deep + "}\n"})
      QVERIFY_THROWS_EXCEPTION(temper::Error, parser_.read(input));
  }
};

QTEST_GUILESS_MAIN(ParsersTest)
#include "parsers_test.moc"
