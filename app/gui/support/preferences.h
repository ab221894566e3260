#pragma once

#include <QStringList>

namespace temper::gui {

enum class Scheme : uint8_t { System, Light, Dark };

/// What the window remembers of a user, whatever the project.
struct Preferences {
  static Scheme scheme();
  static void setScheme(Scheme scheme);

  /// Such as "es". Empty for that of the locale.
  static QString language();
  static void setLanguage(const QString& code);

  /// The newest first. Some may no longer exist.
  static QStringList recentProjects();
  static void addRecentProject(const QString& path);

  /// The files of the user's own NPUs, the newest first.
  static QStringList npus();
  static void addNpu(const QString& file);

  /// As --worker and --timeout.
  static QStringList workers();
  static double timeoutSeconds();
  static void setWorkers(const QStringList& commands, double timeoutSeconds);
};

}  // namespace temper::gui
