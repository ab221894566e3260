#include "app/gui/dialogs/strategy_dialog.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QPushButton>

#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"
#include "app/gui/widgets/labels.h"

namespace temper::gui {
namespace {

constexpr int kDecimals = 3;

OptionValue valueIn(const QWidget* field) {
  if (const auto* box = qobject_cast<const QCheckBox*>(field)) return box->isChecked();
  if (const auto* box = qobject_cast<const QSpinBox*>(field)) return int64_t{box->value()};
  if (const auto* box = qobject_cast<const QDoubleSpinBox*>(field)) return box->value();
  return qobject_cast<const QComboBox*>(field)->currentText().toStdString();
}

void setValue(QWidget* field, const OptionValue& value) {
  if (auto* box = qobject_cast<QCheckBox*>(field)) box->setChecked(std::get<bool>(value));
  if (auto* box = qobject_cast<QSpinBox*>(field)) box->setValue(static_cast<int>(std::get<int64_t>(value)));
  if (auto* box = qobject_cast<QDoubleSpinBox*>(field)) box->setValue(std::get<double>(value));
  if (auto* box = qobject_cast<QComboBox*>(field)) box->setCurrentText(toQString(textOf(value)));
}

}  // namespace

StrategyDialog::StrategyDialog(const StrategyKind& kind, const OptionTexts& given, bool reuse, int seed,
                               QWidget* parent)
    : QDialog(parent), kind_(kind) {
  setWindowTitle(tr("Options of %1").arg(Text::declared(kind.title)));

  auto* form = new QGridLayout;
  form->setVerticalSpacing(4);
  form->setColumnStretch(2, 1);
  const auto add = [form](const QString& name, QWidget* field, const QString& meaning) {
    field->setObjectName(name);
    field->setAccessibleName(name);
    field->setAccessibleDescription(meaning);
    auto* help = new QLabel(meaning);
    setTextColor(help, TextColor::Dim);
    const int row = form->rowCount();
    form->addWidget(new QLabel(name), row, 0);
    form->addWidget(field, row, 1);
    form->addWidget(help, row, 2);
  };
  for (const Option& option : kind.options) {
    add(toQString(option.name), fields_[option.name] = fieldFor(option), Text::declared(option.help));
  }
  add("seed", seed_, tr("Of the search's random choices"));
  seed_->setMaximum(std::numeric_limits<int>::max());
  seed_->setValue(seed);
  enter(given);
  reuse_->setObjectName("reuse");
  reuse_->setChecked(reuse);

  auto* buttons =
      new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel | QDialogButtonBox::RestoreDefaults);
  connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  connect(buttons->button(QDialogButtonBox::RestoreDefaults), &QPushButton::clicked, this, [this] {
    enter({});
    seed_->setValue(0);
    reuse_->setChecked(SearchSettings().reuse);
  });

  auto* layout = new QVBoxLayout(this);
  layout->setSpacing(10);
  layout->addWidget(paragraph(Text::declared(kind.help)));
  layout->addLayout(form);
  layout->addWidget(reuse_);
  layout->addWidget(buttons);
}

OptionTexts StrategyDialog::options() const {
  OptionTexts texts;
  for (const auto& [name, field] : fields_) texts[name] = textOf(valueIn(field));
  return texts;
}

QWidget* StrategyDialog::fieldFor(const Option& option) {
  if (std::holds_alternative<bool>(option.fallback)) return new QCheckBox;
  if (std::holds_alternative<int64_t>(option.fallback)) {
    auto* box = new QSpinBox;
    box->setRange(static_cast<int>(option.low), static_cast<int>(option.high));
    return box;
  }
  if (std::holds_alternative<double>(option.fallback)) {
    auto* box = new QDoubleSpinBox;
    box->setDecimals(kDecimals);
    box->setRange(option.low, option.high);
    box->setStepType(QAbstractSpinBox::AdaptiveDecimalStepType);
    return box;
  }
  auto* box = new QComboBox;
  for (const OptionChoice& choice : option.choices) box->addItem(toQString(choice.name));
  // A word stands for the defaults of the other options.
  connect(box, &QComboBox::textActivated, this,
          [this, &option](const QString& word) { enter({{option.name, word.toStdString()}}); });
  return box;
}

void StrategyDialog::enter(const OptionTexts& given) {
  for (const auto& [name, value] : parseOptions(kind_.options, given)) setValue(fields_.at(name), value);
}

}  // namespace temper::gui
