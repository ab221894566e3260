#pragma once

#include <QCoreApplication>

namespace temper::gui {

/// The keys of an NPU's description, for people.
class NpuLabels {
  Q_DECLARE_TR_FUNCTIONS(NpuLabels)

public:
  /// The heading that the key stands under.
  static QString sectionOf(const std::string& pointer);
  /// With its unit.
  static QString labelOf(const std::string& pointer);
  /// "Arrays: Rows"
  static QString titleOf(const std::string& pointer);
};

}  // namespace temper::gui
