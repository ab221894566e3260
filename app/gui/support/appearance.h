#pragma once

#include <QObject>
#include <QString>
#include <QTimer>
#include <functional>

namespace temper::gui {

/// Turns the application's LanguageChange and ApplicationPaletteChange events into one signal.
class Appearance : public QObject {
  Q_OBJECT

public:
  static Appearance& instance();

signals:
  /// Once for each burst of events, after Qt has passed the new palette on to the widgets.
  void changed();

private:
  Appearance();
  bool eventFilter(QObject* watched, QEvent* event) override;

  QTimer timer_;
};

/// Calls `show` after each change of the language or the colours, for as long as `context` lives. Callbacks run in the
/// order in which they were added. `show` may be a member function of `context`.
template <typename Context, typename Show>
void onAppearanceChange(const Context* context, Show show) {
  QObject::connect(&Appearance::instance(), &Appearance::changed, context, std::move(show));
}

/// The same, and it also calls `show` now.
void keepCurrent(const QObject* context, const std::function<void()>& show);

/// A text that is made each time it is read, and so is always in the current language. A plain string stays as it is,
/// which suits names from a user's file, and modal dialogs, under which the language cannot change.
class LiveText {
public:
  LiveText() = default;
  LiveText(QString fixed) : fixed_(std::move(fixed)) {}
  LiveText(const char* fixed) : fixed_(fixed) {}
  explicit LiveText(std::function<QString()> make) : make_(std::move(make)) {}

  QString operator()() const { return make_ ? make_() : fixed_; }
  bool isFixed() const { return !make_; }

private:
  QString fixed_;
  std::function<QString()> make_;
};

/// A LiveText of an expression, such as a call of `tr`. It copies the local variables that the expression uses.
#define LIVE(...) ::temper::gui::LiveText([=]() -> QString { return __VA_ARGS__; })

/// Gives the text to a setter of the object, now and after each change of the language.
template <typename Object, typename Setter>
void bindText(Object* object, Setter setter, const LiveText& text) {
  const auto show = [object, setter, text] { std::invoke(setter, object, text()); };
  text.isFixed() ? show() : keepCurrent(object, show);
}

}  // namespace temper::gui
