#include <QApplication>
#include <QCommandLineParser>
#include <QFile>
#include <QRegularExpression>
#include <csignal>
#include <cstdio>

#include "app/gui/main_window.h"
#include "app/gui/support/application.h"

using namespace temper;

namespace {

constexpr int kUsageStatus = 2;

int refuse(const QString& message) {
  std::fprintf(stderr, "temper-gui: %s\n", qPrintable(message));
  return kUsageStatus;
}

}  // namespace

int main(int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // A file that outgrows a limit is then an error, like a full disk.
  QApplication application(argc, argv);
  gui::setUpApplication();

  QCommandLineParser parser;
  parser.setApplicationDescription(QApplication::translate("main", "Tunes the kernels of a Transformer."));
  parser.addHelpOption();
  parser.addVersionOption();
  parser.addPositionalArgument(
      "model",
      QApplication::translate("main",
                              "A Hugging Face folder, an ONNX file, a recorded space, a built-in model or a project."),
      "[model]");
  parser.addOption({"project", QApplication::translate("main", "The project to open or create."), "FILE"});
  parser.addOption({"dim", QApplication::translate("main", "A value for a symbolic dimension."), "NAME=N"});
  parser.addOption({"data", QApplication::translate("main", "A folder of real inputs."), "DIR"});
  parser.addOption({"precision", QApplication::translate("main", "Default: the model's own."), "NAME"});
  if (!parser.parse(QApplication::arguments())) return refuse(parser.errorText());
  parser.process(application);

  const QStringList models = parser.positionalArguments();
  if (models.size() > 1) return refuse(QApplication::translate("main", "Give one model at a time."));
  Workload workload{.source = typedSource(QFile::encodeName(models.value(0)).toStdString())};
  if (parser.isSet("data")) workload.data = QFile::encodeName(parser.value("data")).toStdString();
  for (const QString& dimension : parser.values("dim")) {
    const QRegularExpressionMatch match = QRegularExpression("^(.+)=([0-9]{1,18})$").match(dimension);
    if (!match.hasMatch()) {
      return refuse(QApplication::translate("main", "--dim %1: write it as NAME=N.").arg(dimension));
    }
    workload.dims[match.captured(1).toStdString()] = match.captured(2).toLongLong();
  }

  gui::MainWindow window;
  window.start(parser.value("project"), workload, parser.value("precision").toLower().toStdString());
  window.show();
  return QApplication::exec();
}
