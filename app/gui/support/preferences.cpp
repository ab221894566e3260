#include "app/gui/support/preferences.h"

#include <QSettings>

#include "app/jobs/job.h"

namespace temper::gui {
namespace {

constexpr int kRecentProjects = 8;

}  // namespace

Scheme Preferences::scheme() { return static_cast<Scheme>(std::clamp(QSettings().value("scheme").toInt(), 0, 2)); }
void Preferences::setScheme(Scheme scheme) { QSettings().setValue("scheme", static_cast<int>(scheme)); }

QString Preferences::language() { return QSettings().value("language").toString(); }
void Preferences::setLanguage(const QString& code) { QSettings().setValue("language", code); }

QStringList Preferences::recentProjects() { return QSettings().value("recentProjects").toStringList(); }

void Preferences::addRecentProject(const QString& path) {
  QStringList paths = QStringList{path} + recentProjects();
  paths.removeDuplicates();
  QSettings().setValue("recentProjects", paths.mid(0, kRecentProjects));
}

QStringList Preferences::workers() { return QSettings().value("workers").toStringList(); }

double Preferences::timeoutSeconds() { return QSettings().value("timeout", jobs::Setup().timeoutSeconds).toDouble(); }

void Preferences::setWorkers(const QStringList& commands, double timeoutSeconds) {
  QSettings settings;
  settings.setValue("workers", commands);
  settings.setValue("timeout", timeoutSeconds);
}

}  // namespace temper::gui
