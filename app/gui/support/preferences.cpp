#include "app/gui/support/preferences.h"

#include <QSettings>

#include "app/jobs/job.h"

namespace temper::gui {
namespace {

constexpr int kRecent = 8;

void addRecent(const char* key, const QString& path) {
  QSettings settings;
  QStringList paths = QStringList{path} + settings.value(key).toStringList();
  paths.removeDuplicates();
  settings.setValue(key, paths.mid(0, kRecent));
}

}  // namespace

Scheme Preferences::scheme() { return static_cast<Scheme>(std::clamp(QSettings().value("scheme").toInt(), 0, 2)); }
void Preferences::setScheme(Scheme scheme) { QSettings().setValue("scheme", static_cast<int>(scheme)); }

QString Preferences::language() { return QSettings().value("language").toString(); }
void Preferences::setLanguage(const QString& code) { QSettings().setValue("language", code); }

QStringList Preferences::recentProjects() { return QSettings().value("recentProjects").toStringList(); }

void Preferences::addRecentProject(const QString& path) { addRecent("recentProjects", path); }

QStringList Preferences::npus() { return QSettings().value("npus").toStringList(); }
void Preferences::addNpu(const QString& file) { addRecent("npus", file); }

QStringList Preferences::workers() { return QSettings().value("workers").toStringList(); }

double Preferences::timeoutSeconds() { return QSettings().value("timeout", jobs::Setup().timeoutSeconds).toDouble(); }

void Preferences::setWorkers(const QStringList& commands, double timeoutSeconds) {
  QSettings settings;
  settings.setValue("workers", commands);
  settings.setValue("timeout", timeoutSeconds);
}

}  // namespace temper::gui
