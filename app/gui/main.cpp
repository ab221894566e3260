#include <QApplication>
#include <QCommandLineParser>
#include <QFile>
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
      QApplication::translate(
          "main", "A Hugging Face folder, an ONNX or GGUF file, a recorded space, a built-in model or a project."),
      "[model]");
  parser.addOption({"project", QApplication::translate("main", "The project to open or create."), "FILE"});
  parser.addOption({"dim",
                    QApplication::translate("main", "A value for a symbolic dimension, or a range such as 1..512."),
                    "NAME=N"});
  parser.addOption(
      {"context", QApplication::translate("main", "Prefill and decode, with a KV cache for this many tokens."), "N"});
  parser.addOption({"data", QApplication::translate("main", "A folder of real inputs."), "DIR"});
  parser.addOption({"precision", QApplication::translate("main", "Default: the model's own."), "NAME"});
  if (!parser.parse(QApplication::arguments())) return refuse(parser.errorText());
  parser.process(application);

  const QStringList models = parser.positionalArguments();
  if (models.size() > 1) return refuse(QApplication::translate("main", "Give one model at a time."));
  Workload workload{.source = typedSource(QFile::encodeName(models.value(0)).toStdString())};
  if (parser.isSet("data")) workload.data = QFile::encodeName(parser.value("data")).toStdString();
  QStringList dimensions = parser.values("dim");
  if (parser.isSet("context")) dimensions << QString("%1=%2").arg(kContextDimension, parser.value("context"));
  for (const QString& dimension : dimensions) {
    const QString name = dimension.section('=', 0, -2);
    if (name.isEmpty()) return refuse(QApplication::translate("main", "--dim %1: write it as NAME=N.").arg(dimension));
    try {
      parseDimension(name.toStdString(), dimension.section('=', -1).toStdString(), workload.dims, workload.lowest);
    } catch (const InputError& error) {
      return refuse(error.what());
    }
  }

  gui::MainWindow window;
  window.start(parser.value("project"), workload, parser.value("precision").toLower().toStdString());
  window.show();
  return QApplication::exec();
}
