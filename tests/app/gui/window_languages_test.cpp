#include <QAbstractButton>
#include <QDockWidget>
#include <QMenuBar>
#include <QProcess>
#include <QRegularExpression>
#include <QToolBar>
#include <QXmlStreamReader>

#include "app/gui/support/application.h"
#include "app/gui/support/preferences.h"
#include "core/passes/random_kernel.h"
#include "search/strategy.h"
#include "tests/app/gui/run_writer.h"
#include "tests/support/files.h"

using namespace temper;
using namespace temper::gui;
using namespace temper::test;

namespace {

/// The translations of each context and source. An unfinished or vanished one has none.
using Messages = std::map<std::pair<QString, QString>, QStringList>;

Messages messagesIn(const QString& file) {
  QXmlStreamReader xml(QByteArray::fromStdString(readFile(toPath(file))));
  Messages messages;
  QString context;
  QStringList* translations = nullptr;
  while (!xml.atEnd()) {
    if (xml.readNext() != QXmlStreamReader::StartElement) continue;
    if (xml.name() == u"name") context = xml.readElementText();
    if (xml.name() == u"source") translations = &messages[{context, xml.readElementText()}];
    if (xml.name() != u"translation" || xml.attributes().hasAttribute("type")) continue;
    for (const QString& form :
         xml.readElementText(QXmlStreamReader::IncludeChildElements).split(QRegularExpression("\\s*\\n {8,}"))) {
      if (!form.trimmed().isEmpty()) *translations << form;
    }
  }
  return messages;
}

QStringList placeholdersIn(const QString& text) {
  QStringList found;
  for (const auto& match : QRegularExpression("%L?[1-9n]|\\*\\.\\w+").globalMatch(text)) found << match.captured();
  found.sort();
  return found;
}

/// Every text that a strategy or a target declares for people.
Messages declaredTexts() {
  Messages texts;
  const auto add = [&](const std::string& text) { texts[{"Engine", toQString(text)}]; };
  for (const StrategyKind& kind : strategyKinds()) {
    add(kind.title);
    add(kind.help);
    for (const Option& option : kind.options) add(option.help);
  }
  for (const char* pattern : jobs::sentencePatterns()) add(pattern);
  for (const jobs::Lesson& lesson : jobs::lessons()) {
    add(lesson.title);
    add(lesson.text);
    for (const StrategyConfig& config : lesson.settings.searches.configs) {
      if (!config.name.empty()) add(config.name);
    }
  }
  for (const char* name : {"cpu", "npu:tpu-v3", "cuda:sm_80", "cuda:sm_90"}) {
    const std::unique_ptr<Target> target = makeTarget(name);
    const Device device = target->describedDevice(2);
    std::vector<Kernel> kernels;
    for (uint64_t seed = 0; seed < 60; ++seed) kernels.push_back(randomKernel(seed));
    for (const char* block : {"encoder:seq=512,hidden=768,heads=12", "decoder:seq=1,past=383,hidden=768,heads=12",
                              "decoder:seq=256,hidden=64,heads=1"}) {
      for (const char* precision : {"fp32", "bf16", "int8", "int4"}) {
        for (const PlannedKernel& planned : loadModel({block}, {}, precision).plan.kernels)
          kernels.push_back(planned.kernel);
      }
    }
    for (const Kernel& kernel : kernels) {
      const Space space = target->space(kernel, device);
      for (const Knob& knob : space.knobs) add(knob.help);
      for (const WorkingSet& set : target->loopNest(kernel, space.defaults, device).sets) {
        add(set.what);
        add(set.memory);
      }
    }
  }
  return texts;
}

void expectComplete(const Messages& wanted, const QString& name) {
  for (const Language& language : std::span(languages()).subspan(1)) {
    Messages made =
        messagesIn(QString("%1/translations/%2_%3.ts").arg(qEnvironmentVariable("TEMPER_SOURCE"), name, language.code));
    QStringList faults;
    for (const auto& [key, none] : wanted) {
      const auto differs = [&](const QString& form) { return placeholdersIn(form) != placeholdersIn(key.second); };
      if (made[key].isEmpty() || std::ranges::any_of(made[key], differs)) faults << key.first + ": " + key.second;
    }
    for (const QString& fault : faults) qWarning().noquote() << language.code << "lacks" << fault;
    QVERIFY(faults.isEmpty());
  }
}

}  // namespace

/// Languages, colours, the layout, and access without a mouse or eyes.
class WindowLanguagesTest : public QObject {
  Q_OBJECT

  std::optional<FreshUser> user_;

private slots:
  void initTestCase() { setUpApplication(); }
  void init() {
    user_.emplace();
    QLocale::setDefault(QLocale("en_US"));
    applyPreferences();
  }

  void everyStringIsTranslated() {
    const QString file = user_->file("found.ts");
    const QString source = qEnvironmentVariable("TEMPER_SOURCE");
    QProcess lupdate;
    lupdate.start(qEnvironmentVariable("LUPDATE"), {"-silent", "-I", source, source + "/app/gui", "-ts", file});
    QVERIFY(lupdate.waitForFinished(kPatienceMs));
    // Such a string is filed under a context in which the program never looks.
    const QString complaints = lupdate.readAllStandardError();
    QVERIFY2(!complaints.contains("Q_OBJECT"), qPrintable(complaints));
    QVERIFY2(!complaints.contains("unknown namespace"), qPrintable(complaints));
    const Messages found = messagesIn(file);
    QVERIFY(found.size() > 400);
    expectComplete(found, "temper");
    for (const auto& [key, none] : found) {
      if (!key.second.contains("(s)")) continue;
      QVERIFY2(!QCoreApplication::translate(qPrintable(key.first), qPrintable(key.second), nullptr, 2).contains("(s)"),
               qPrintable(key.second));
    }
  }

  void everyDeclaredTextIsTranslated() {
    if (architectureTargets().empty() || std::ranges::count(knownTargets(), "npu:edge", &TargetInfo::name) == 0)
      QSKIP("a target is not built");
    expectComplete(declaredTexts(), "engine");
  }

  void theLocaleChoosesTheLanguage() {
    for (const auto& [locale, word] : {std::pair("es_MX", "terminada"), {"zh_CN", "已完成"}, {"fi_FI", "done"}}) {
      QLocale::setDefault(QLocale(locale));
      applyPreferences();
      QCOMPARE(Text::of(RunStatus::Done), word);
    }
  }

  void whatARunHasStoredIsTranslatedToo() {
    QLocale::setDefault(QLocale("zh_CN"));
    applyPreferences();
    QCOMPARE(Text::kernelNote("keeps its default: its finalist was 12% slower in the whole model"),
             "保留默认调度：入围者在整个模型中慢了 12%");
    const Device npu{.name = "simulated TPU v3", .timing = Timing::Simulated};
    QVERIFY(Text::of(Machine{"npu:tpu-v3", npu}).startsWith("模拟的 TPU v3"));
  }

  void choicesOutliveAChangeOfLanguageOrColours() {
    RunWriter writer;
    writer.finish(writer.startRun());
    {
      WindowDriver driver;
      driver.setTrialBudget(77);
      driver.turnTo("Profile");
      driver.find<QDockWidget>("inspectorDock").close();
      for (const char* action : {"language_zh_CN", "dark", "language_es"}) {
        driver.press(action);
        QCoreApplication::processEvents();
        QTRY_COMPARE(driver.figure("passLatency"), "1.50 ms");
        QCOMPARE(driver.window().size(), QSize(1280, 720));
        QVERIFY2(driver.find<QToolBar>().widgetForAction(&driver.find<QAction>("stop"))->isVisible(), action);
      }
      QCOMPARE(driver.currentTab(), "Perfil");
      QCOMPARE(driver.find<QWidget>("amount").property("value"), 77);
      QCOMPARE(driver.window().menuBar()->actions().size(), 6);
      QVERIFY(driver.window().grab().toImage().pixelColor(640, 600).lightness() < 100);
      QVERIFY(driver.window().close());
    }
    QVERIFY(Preferences::scheme() == Scheme::Dark);
    QVERIFY(Preferences::language() == "es");
    WindowDriver driver;
    QVERIFY(!driver.find<QDockWidget>("inspectorDock").isVisible());
    driver.press("resetLayout");
    QTRY_VERIFY(driver.find<QDockWidget>("inspectorDock").isVisible());
  }

  void everyControlHasANameAndEveryShortcutOneMeaning() {
    WindowDriver driver;
    for (const QWidget* widget : driver.window().findChildren<QWidget*>()) {
      const bool inner = widget->parentWidget()->focusProxy() == widget ||
                         widget->parentWidget()->inherits("QAbstractSpinBox") ||
                         widget->inherits("QComboBoxListView") || widget->objectName().startsWith("qt_");
      if (!(widget->focusPolicy() & Qt::TabFocus) || (inner && !widget->inherits("QCustomPlot"))) continue;
      const auto* button = qobject_cast<const QAbstractButton*>(widget);
      QVERIFY2(!widget->accessibleName().isEmpty() || (button && !button->text().isEmpty()),
               qPrintable(widget->metaObject()->className() + widget->objectName() + " in " +
                          widget->parentWidget()->objectName()));
    }
    QSet<QKeySequence> keys;
    for (const QAction* action : driver.window().findChildren<QAction*>()) {
      if (action->shortcut().isEmpty() || action->shortcutContext() != Qt::WindowShortcut) continue;
      QVERIFY2(!keys.contains(action->shortcut()), qPrintable(action->text()));
      keys << action->shortcut();
    }
    QVERIFY(QTest::qWaitForWindowActive(&driver.window()));
    driver.open(sampleModel("vit"));
    QTest::keyClick(&driver.window(), Qt::Key_3, Qt::ControlModifier);
    QCOMPARE(driver.currentTab(), "Trials");
  }
};

QTEST_MAIN(WindowLanguagesTest)
#include "window_languages_test.moc"
