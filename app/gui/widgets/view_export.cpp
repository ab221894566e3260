#include "app/gui/widgets/view_export.h"

#include <QAction>
#include <QPainter>
#include <QPdfWriter>
#include <QProgressDialog>
#include <QSaveFile>
#include <QSvgGenerator>

#include "app/gui/dialogs/file_dialogs.h"
#include "app/gui/models/grid_model.h"
#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"
#include "app/gui/widgets/banner.h"
#include "core/support/csv.h"
#include "core/support/output.h"
#include "core/tuning/json.h"

namespace temper::gui {
namespace {

constexpr int kPngScale = 2;
constexpr int kRowsBetweenEvents = 500;
constexpr int kQuietMs = 300;

using InputFiles = std::function<std::vector<std::filesystem::path>()>;
constexpr auto kInputsProperty = "inputFiles";

bool isInput(const QWidget* widget, const QString& path) {
  while (widget->parentWidget()) widget = widget->parentWidget();
  const auto inputs = widget->property(kInputsProperty).value<InputFiles>();
  return inputs && replacesInput(toPath(path), inputs());
}

enum class PictureFormat : uint8_t { Png, Svg, Pdf };

std::optional<PictureFormat> pictureFormatOf(const QString& path) {
  const std::map<QString, PictureFormat> formats{
      {"png", PictureFormat::Png}, {"svg", PictureFormat::Svg}, {"pdf", PictureFormat::Pdf}};
  const auto found = formats.find(QFileInfo(path).suffix().toLower());
  return found == formats.end() ? std::nullopt : std::optional(found->second);
}

QByteArray csvCell(const QVariant& value) {
  if (value.typeId() == QMetaType::QString) return QByteArray::fromStdString(csvText(value.toString().toStdString()));
  const double number = value.toDouble();
  return !value.isValid()               ? QByteArray()
         : number == std::trunc(number) ? QByteArray::number(number, 'f', 0)
                                        : QByteArray::number(number, 'g', QLocale::FloatingPointShortest);
}

void listRows(const QAbstractItemModel& model, const QModelIndex& parent, QModelIndexList& rows) {
  for (int row = 0; row < model.rowCount(parent); ++row) {
    rows << model.index(row, 0, parent);
    listRows(model, QModelIndex(rows.back()), rows);
  }
}

}  // namespace

QAction* ViewExport::offer(QWidget* widget, const QString& name, const LiveText& text) {
  QAction* action = widget->addAction(iconNamed("save"), {}, QKeySequence::Save);
  bindText(action, &QAction::setText, text);
  action->setObjectName(name);
  action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
  widget->setContextMenuPolicy(Qt::ActionsContextMenu);
  return action;
}

QAction* ViewExport::offerPicture(QWidget* widget, Drawing drawing) {
  if (!drawing) {
    drawing = [widget](QPaintDevice& device) {
      QPainter painter(&device);
      painter.fillRect(widget->rect(), widget->palette().base());
      widget->render(&painter, {}, {}, QWidget::DrawChildren);
    };
  }
  QAction* action = offer(widget, "savePicture", LIVE(tr("Save as Picture…")));
  QObject::connect(action, &QAction::triggered, widget, [=] {
    FileDialogs::picture(widget, [=](const QString& path) { writePicture(widget, path, drawing); });
  });
  return action;
}

void ViewExport::protect(QWidget* window, InputFiles inputs) {
  window->setProperty(kInputsProperty, QVariant::fromValue(std::move(inputs)));
}

bool ViewExport::write(QWidget* widget, const QString& path, const std::function<bool(QIODevice&)>& contents) {
  if (isInput(widget, path)) {
    Banner::report(widget, tr("%1 is the project, or one of its models or samples. Choose another name.").arg(path));
    return false;
  }
  QSaveFile file(path);
  if (file.open(QIODevice::WriteOnly) && contents(file) && file.commit()) return true;
  if (file.error() != QFile::NoError) {
    Banner::report(widget,
                   tr("%1 cannot be written: %2. Choose another name or folder.").arg(path, file.errorString()));
  }
  return false;
}

bool ViewExport::writeJson(QWidget* widget, const QString& path, const nlohmann::json& json) {
  return write(widget, path, [&](QIODevice& file) { return file.write((dumpJson(json, 2) + '\n').c_str()) > 0; });
}

void ViewExport::writePicture(QWidget* widget, const QString& path, const Drawing& drawing) {
  const std::optional<PictureFormat> format = pictureFormatOf(path);
  if (!format) {
    return Banner::report(widget, tr("%1: end the name of a picture with .png, .svg or .pdf.").arg(path));
  }
  const QSize size = widget->size();
  write(widget, path, [&](QIODevice& file) {
    if (format == PictureFormat::Png) {
      QImage image(size * kPngScale, QImage::Format_RGB32);
      image.setDevicePixelRatio(kPngScale);
      drawing(image);
      return image.save(&file, "PNG");
    }
    if (format == PictureFormat::Svg) {
      QSvgGenerator svg;
      svg.setOutputDevice(&file);
      svg.setResolution(widget->logicalDpiX());
      svg.setSize(size);
      svg.setViewBox(QRect({}, size));
      drawing(svg);
      return true;
    }
    QPdfWriter pdf(&file);
    pdf.setResolution(widget->logicalDpiX());
    pdf.setPageSize(QPageSize(QSizeF(size) / widget->logicalDpiX(), QPageSize::Inch, {}, QPageSize::ExactMatch));
    pdf.setPageMargins({});
    drawing(pdf);
    return true;
  });
}

void ViewExport::writeCsv(QWidget* widget, const QString& path, const QAbstractItemModel& model) {
  QModelIndexList rows;
  listRows(model, {}, rows);
  QProgressDialog progress(tr("Saving the table…"), tr("Cancel"), 0, static_cast<int>(rows.size()), widget);
  progress.setWindowModality(Qt::WindowModal);
  progress.setMinimumDuration(kQuietMs);
  write(widget, path, [&](QIODevice& file) {
    const auto writeLine = [&](const auto& valueAt) {
      QByteArrayList cells;
      for (int column = 0; column < model.columnCount(); ++column) cells << csvCell(valueAt(column));
      file.write(cells.join(',') + "\r\n");
    };
    file.write(QByteArray::fromStdString(std::string(kCsvStart)));
    writeLine([&](int column) {
      const QString unit = model.headerData(column, Qt::Horizontal, UnitRole).toString();
      return model.headerData(column, Qt::Horizontal).toString() + (unit.isEmpty() ? "" : " (" + unit + ")");
    });
    for (int row = 0; row < rows.size() && !progress.wasCanceled(); ++row) {
      writeLine([&](int column) { return rows[row].siblingAtColumn(column).data(ValueRole); });
      if (row % kRowsBetweenEvents == 0) progress.setValue(row);
    }
    return !progress.wasCanceled();
  });
}

}  // namespace temper::gui
