#include "app/gui/widgets/code_text.h"

#include <QFontDatabase>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>

#include "app/gui/support/theme.h"

namespace temper::gui {
namespace {

QString outlineOf(const QString& line) {
  QString outline;
  bool inName = false;
  for (const QChar letter : QStringView(line).trimmed()) {
    inName = letter == '%' || letter == '_' || (inName && letter.isLetterOrNumber());
    if (!inName || !letter.isDigit()) outline += letter;
  }
  return outline;
}

}  // namespace

CodeText::CodeText(const QString& name, const LiveText& accessibleName) {
  setObjectName(name);
  bindText(this, &QWidget::setAccessibleName, accessibleName);
  setReadOnly(true);
  setUndoRedoEnabled(false);
  setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
  setFrameShape(QFrame::NoFrame);
  setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
  setTabStopDistance(4 * fontMetrics().horizontalAdvance(' '));
  onAppearanceChange(this, [this] {
    ++theme_;
    viewport()->update();
  });
}

void CodeText::setCode(const QString& code, const QString& other) {
  if (code == code_ && other == other_) return;
  code_ = code;
  other_ = other;
  otherLines_.clear();
  for (const QString& line : other.split('\n', Qt::SkipEmptyParts)) otherLines_ << outlineOf(line);
  const int scrolled = verticalScrollBar()->value();
  setLineWrapMode(NoWrap);
  setPlainText(code);
  verticalScrollBar()->setValue(scrolled);
}

void CodeText::setRemark(const QString& remark) {
  code_.clear();
  setPlainText(remark);
  setLineWrapMode(WidgetWidth);
}

bool CodeText::differs(const QString& line) const {
  return !otherLines_.isEmpty() && !line.trimmed().isEmpty() && !otherLines_.contains(outlineOf(line));
}

QList<QTextLayout::FormatRange> CodeText::formatsOf(const QString& line) const {
  // A comment, a keyword or an instruction, a type, a value or a register, and a number.
  static const QRegularExpression kTokens(
      R"((//.*|(?:^|\s)[;#] .*))"
      R"(|(\b(?:for|in|by|if|from|to|return|const|constexpr|static|struct|using|template|typename|define|declare|label)\b)"
      R"(|#\w+|(?<== )[a-z]\w+(?= )|^\s*[.a-z][\w.:]*(?=\s+[^=\s]|$)))"
      R"(|(\b(?:float|half|bfloat|double|ptr|void|auto|int|bool|Index|i\d+)\b))"
      R"(|([%@][\w.]+|\b[btav]\d+\b)|(-?\b(?:0x[\da-fA-F]+|\d[\d.]*)))");
  const std::array colors{dimColor(), accentColor(), gainColor(), colorOfSeries(3), failureColor()};
  QList<QTextLayout::FormatRange> formats;
  if (differs(line)) {
    formats << QTextLayout::FormatRange{0, static_cast<int>(line.size()), {}};
    formats.back().format.setBackground(mixed(colorOfSeries(1), palette().base().color(), 0.25F));
  }
  for (const QRegularExpressionMatch& token : kTokens.globalMatch(line)) {
    formats << QTextLayout::FormatRange{
        static_cast<int>(token.capturedStart()), static_cast<int>(token.capturedLength()), {}};
    formats.back().format.setForeground(colors.at(token.lastCapturedIndex() - 1));
  }
  return formats;
}

void CodeText::paintEvent(QPaintEvent* event) {
  QTextBlock block = firstVisibleBlock();
  for (int line = height() / fontMetrics().height(); line >= 0 && block.isValid() && !code_.isEmpty(); --line) {
    if (block.userState() != theme_) {
      block.setUserState(theme_);
      block.layout()->setFormats(formatsOf(block.text()));
      document()->markContentsDirty(block.position(), block.length());
    }
    block = block.next();
  }
  QPlainTextEdit::paintEvent(event);
}

}  // namespace temper::gui
