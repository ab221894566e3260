#pragma once

#include <QPlainTextEdit>
#include <QSet>

#include "app/gui/support/appearance.h"

namespace temper::gui {

/// Code to read: LLVM IR, assembly, CUDA, PTX, a tile program or a loop nest. It colours only the lines in view, since
/// there may be tens of thousands.
class CodeText : public QPlainTextEdit {
  Q_OBJECT

public:
  CodeText(const QString& name, const LiveText& accessibleName);

  /// Lines that `other` lacks are marked, unless that is empty. Numbered values and registers all count as alike.
  void setCode(const QString& code, const QString& other = {});
  /// In place of code.
  void setRemark(const QString& remark);
  bool differs(const QString& line) const;

protected:
  void paintEvent(QPaintEvent* event) override;

private:
  QList<QTextLayout::FormatRange> formatsOf(const QString& line) const;

  QString code_;
  QString other_;
  QSet<QString> otherLines_;
  int theme_ = 0;  ///< Counts the changes of colours. A line's user state is the count at which it was coloured.
};

}  // namespace temper::gui
