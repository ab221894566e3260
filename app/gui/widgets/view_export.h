#pragma once

#include <QAbstractItemModel>
#include <QCoreApplication>
#include <QPaintDevice>
#include <filesystem>
#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <vector>

#include "app/gui/support/appearance.h"

class QAction;

namespace temper::gui {

/// Saving what a view shows. A file is written whole or not at all, and a failure goes to the window's banner.
class ViewExport {
  Q_DECLARE_TR_FUNCTIONS(ViewExport)

public:
  /// Draws at the widget's size, in logical pixels.
  using Drawing = std::function<void(QPaintDevice&)>;

  /// Gives the widget a "Save as Picture" action, on Ctrl+S and in its context menu. Without a drawing, the picture is
  /// the widget as it paints itself.
  static QAction* offerPicture(QWidget* widget, Drawing drawing = {});
  /// An action on Ctrl+S and in the context menu.
  static QAction* offer(QWidget* widget, const QString& name, const LiveText& text);

  /// Tells which files the window's work reads. Nothing that is saved from it replaces one of them.
  static void protect(QWidget* window, std::function<std::vector<std::filesystem::path>()> inputs);

  /// `contents` gives false to give up.
  static bool write(QWidget* widget, const QString& path, const std::function<bool(QIODevice&)>& contents);
  static bool writeJson(QWidget* widget, const QString& path, const nlohmann::json& json);
  /// PNG, SVG or PDF, by the suffix.
  static void writePicture(QWidget* widget, const QString& path, const Drawing& drawing);
  /// Figures are plain numbers, in the unit that the header names. It shows progress, and so runs the event loop.
  static void writeCsv(QWidget* widget, const QString& path, const QAbstractItemModel& model);
};

}  // namespace temper::gui
