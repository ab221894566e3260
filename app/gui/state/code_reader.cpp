#include "app/gui/state/code_reader.h"

#include <utility>

namespace temper::gui {

CodeReader::CodeReader(QObject* parent) : QObject(parent) { thread_.setMaxThreadCount(1); }

void CodeReader::ask(Request request) {
  next_ = std::move(request);
  if (!busy_) startNext();
}

void CodeReader::startNext() {
  busy_ = true;
  thread_.start([this, request = *std::exchange(next_, {})] {
    std::optional<jobs::Explained> result;
    QString message;
    try {
      result = explain(request);
    } catch (const std::exception& error) {
      message = error.what();
    }
    QMetaObject::invokeMethod(this, [this, result = std::move(result), message] {
      busy_ = false;
      if (next_) return startNext();
      result ? emit explained(*result) : emit failed(message);
    });
  });
}

jobs::Explained CodeReader::explain(const Request& request) {
  const jobs::Setup setup{.workload = request.model.workload(),
                          .precision = request.model.precision,
                          .target = request.target,
                          .project = request.project};
  if (const std::string key = request.model.source + request.model.fingerprint; key != loadedKey_) {
    loaded_ = jobs::load(setup);
    loadedKey_ = key;
  }
  return jobs::explain(setup, jobs::kernelNamed(loaded_, request.kernel), request.knobs);
}

}  // namespace temper::gui
