#pragma once

#include <QObject>
#include <QThreadPool>

#include "app/jobs/explain.h"

namespace temper::gui {

/// Compiles schedules off the GUI thread. Of the requests made while it is busy, it answers only the last.
class CodeReader : public QObject {
  Q_OBJECT

public:
  struct Request {
    std::filesystem::path project;
    ModelRecord model;
    std::string kernel;
    std::string target;
    std::map<std::string, std::string> knobs;
  };

  explicit CodeReader(QObject* parent = nullptr);

  void ask(Request request);

signals:
  void explained(const temper::jobs::Explained& result);
  void failed(const QString& message);

private:
  void startNext();
  jobs::Explained explain(const Request& request);

  std::optional<Request> next_;
  bool busy_ = false;
  std::string loadedKey_;  ///< Only the thread uses this and the model.
  Model loaded_;
  QThreadPool thread_;  ///< Last, so that it waits for its task before anything else is destroyed.
};

}  // namespace temper::gui
