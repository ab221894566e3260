#include "app/gui/views/npu/npu_form.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>

#include "app/gui/support/appearance.h"
#include "app/gui/support/text.h"
#include "app/gui/views/npu/npu_labels.h"
#include "app/gui/widgets/labels.h"

namespace temper::gui {
namespace {

using nlohmann::json;

QString fieldText(const json& value) {
  return value.is_null() ? QString() : toQString(value.is_string() ? value.get<std::string>() : value.dump());
}

json valueIn(const QWidget* field, const NpuKey& key) {
  if (const auto* box = qobject_cast<const QCheckBox*>(field)) return box->isChecked();
  if (const auto* box = qobject_cast<const QComboBox*>(field)) return box->currentText().toStdString();
  const QString text = qobject_cast<const QLineEdit*>(field)->text().trimmed();
  const std::optional<double> number = key.fallback.is_string() ? std::nullopt : numberIn(text);
  if (!number) return text.isEmpty() ? json() : json(text.toStdString());
  return *number == std::trunc(*number) && std::abs(*number) < 1e15 ? json(std::llround(*number)) : json(*number);
}

}  // namespace

NpuForm::NpuForm() {
  form_->setContentsMargins(0, 0, 8, 0);
  form_->setVerticalSpacing(3);
  QString section;
  for (const NpuKey& key : npuKeys()) {
    const std::string& pointer = key.pointer;
    if (std::exchange(section, NpuLabels::sectionOf(pointer)) != section) {
      LineLabel* heading = strongLabel(LIVE(NpuLabels::sectionOf(pointer)));
      heading->setContentsMargins(0, form_->rowCount() > 0 ? 10 : 0, 0, 2);
      form_->addRow(heading);
    }
    QWidget* field = fields_[key.pointer] = fieldFor(key);
    field->setObjectName(toQString(key.pointer));
    bindText(field, &QWidget::setAccessibleName, LIVE(NpuLabels::titleOf(pointer)));
    field->setToolTip(toQString(key.pointer).mid(1).replace('/', '.'));
    form_->addRow(dimLabel(LIVE(NpuLabels::labelOf(pointer))), field);
  }
  connect(this, &NpuForm::edited, this, &NpuForm::showWhatApplies);
}

QWidget* NpuForm::fieldFor(const NpuKey& key) {
  if (key.fallback.is_boolean()) {
    auto* box = new QCheckBox;
    connect(box, &QCheckBox::clicked, this, &NpuForm::edited);
    return box;
  }
  if (!key.choices.empty()) {
    auto* box = new QComboBox;
    for (const std::string& choice : key.choices) box->addItem(toQString(choice));
    box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(box, &QComboBox::activated, this, &NpuForm::edited);
    return box;
  }
  auto* edit = new QLineEdit;
  edit->setPlaceholderText(fieldText(key.fallback));
  connect(edit, &QLineEdit::textEdited, this, &NpuForm::edited);
  return edit;
}

void NpuForm::setDescription(const json& description) {
  for (const NpuKey& key : npuKeys()) {
    const json::json_pointer pointer(key.pointer);
    const json value = description.contains(pointer) ? description[pointer] : json();
    QWidget* field = fields_.at(key.pointer);
    if (auto* box = qobject_cast<QCheckBox*>(field)) box->setChecked((value.is_null() ? key.fallback : value) == true);
    if (auto* box = qobject_cast<QComboBox*>(field)) {
      box->setCurrentText(fieldText(value.is_null() ? key.fallback : value).toLower().replace('-', '_'));
    }
    if (auto* edit = qobject_cast<QLineEdit*>(field)) {
      edit->setText(fieldText(value));
      edit->setCursorPosition(0);
    }
  }
  showWhatApplies();
}

bool NpuForm::applies(const NpuKey& key) const {
  return key.dramModel.empty() ||
         static_cast<QComboBox*>(fields_.at("/dram/model"))->currentText() == toQString(key.dramModel);
}

void NpuForm::showWhatApplies() {
  for (const NpuKey& key : npuKeys()) form_->setRowVisible(fields_.at(key.pointer), applies(key));
}

json NpuForm::description() const {
  json description = json::object();
  for (const NpuKey& key : npuKeys()) {
    const json value = valueIn(fields_.at(key.pointer), key);
    if (!value.is_null() && applies(key)) description[json::json_pointer(key.pointer)] = value;
  }
  return description;
}

std::vector<std::pair<std::string, double>> NpuForm::numbers() const {
  const bool hasCache = description().contains("l2");
  std::vector<std::pair<std::string, double>> numbers;
  for (const NpuKey& key : npuKeys()) {
    const json entered = valueIn(fields_.at(key.pointer), key);
    const json& value = entered.is_null() ? key.fallback : entered;
    if (value.is_number() && applies(key) && (hasCache || !key.pointer.starts_with("/l2/")))
      numbers.emplace_back(key.pointer, value);
  }
  return numbers;
}

}  // namespace temper::gui
