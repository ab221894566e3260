#pragma once

#include <QPlainTextEdit>
#include <QSet>

namespace temper::gui {

/// Code to read: LLVM IR, assembly, CUDA, PTX, a tile program or a loop nest. It colours only the lines in view, since
/// there may be tens of thousands.
class CodeText : public QPlainTextEdit {
  Q_OBJECT

public:
  CodeText(const QString& name, const QString& accessibleName);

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
};

}  // namespace temper::gui
