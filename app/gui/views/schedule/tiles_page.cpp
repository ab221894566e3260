#include "app/gui/views/schedule/tiles_page.h"

#include <QBoxLayout>

#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"
#include "app/gui/widgets/parts.h"

namespace temper::gui {
namespace {

constexpr qsizetype kFewestNestLines = 4;
constexpr qsizetype kMostNestLines = 8;

}  // namespace

TilesPage::TilesPage(ScheduleEditor& editor) : editor_(editor) {
  sets_->setSortingEnabled(false);
  sets_->setSelectionMode(QAbstractItemView::NoSelection);

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 6, 0, 0);
  layout->setSpacing(4);
  layout->addLayout(row({picture_, rivalPicture_}), 1);
  layout->addLayout(row({player_, saveButton(picture_)}));
  layout->addLayout(row({nest_, rivalNest_}));
  layout->addWidget(sets_);

  connect(&editor_, &ScheduleEditor::changed, this, &TilesPage::showSheets);
  connect(player_, &Player::moved, this, &TilesPage::showVisit);
  connect(picture_, &TilePicture::visitChosen, player_, &Player::setPosition);
  showSheets();
}

void TilesPage::showSheets() {
  const bool rivalled = editor_.subject() && editor_.rival();
  rivalPicture_->setVisible(rivalled);
  rivalNest_->setVisible(rivalled);
  if (!editor_.subject()) return;
  const bool fresh = std::exchange(traversal_, editor_.draft().traversal) != traversal_;
  picture_->setTraversal(traversal_);
  rivalPicture_->setTraversal(rivalled ? editor_.rival()->traversal : nullptr);
  if (fresh) player_->setPosition(0);
  player_->setLength(traversal_->size());

  const QString nest = toQString(textOf(traversal_->loopNest())).trimmed();
  const QString other = rivalled ? toQString(textOf(editor_.rival()->traversal->loopNest())).trimmed() : QString();
  nest_->setCode(nest, other);
  rivalNest_->setCode(other, nest);
  sets_->setGrid(workingSets());
  const auto lines =
      static_cast<int>(std::clamp(std::max(nest.count('\n'), other.count('\n')) + 1, kFewestNestLines, kMostNestLines));
  for (CodeText* text : {nest_, rivalNest_}) text->setFixedHeight(lines * text->fontMetrics().lineSpacing() + 12);
  sets_->setFixedHeight((sets_->model()->rowCount() + 1) * (fontMetrics().height() + 9) + 6);
}

void TilesPage::showVisit(int64_t number, int direction) {
  picture_->goTo(number, direction);
  if (picture_->visit().number > number || direction < 0) player_->setPosition(picture_->visit().number);
  if (!editor_.subject() || !editor_.rival()) return;
  // The rival is as far through its own walk.
  const double share = static_cast<double>(number) / static_cast<double>(traversal_->size());
  rivalPicture_->goTo(static_cast<int64_t>(share * static_cast<double>(editor_.rival()->traversal->size())), direction);
}

Grid TilesPage::workingSets() const {
  Grid grid{{{tr("Working set")}, {tr("In")}, {tr("Needs"), ""}, {tr("Of"), ""}, {tr("Fills"), "%"}}};
  if (editor_.rival()) grid.columns.push_back({tr("The other"), "%"});
  const auto shareOf = [](const WorkingSet& set) {
    GridCell cell = GridCell::share(static_cast<double>(set.used) / static_cast<double>(set.capacity),
                                    set.used > set.capacity ? failureColor() : gainColor());
    if (set.used > set.capacity) cell.textColor = failureColor();
    return cell;
  };
  for (const WorkingSet& set : traversal_->loopNest().sets) {
    const auto amount = [&](int64_t value) { return set.registers ? GridCell::count(value) : GridCell::bytes(value); };
    const GridCell other =
        editor_.rival() ? shareOf(editor_.rival()->traversal->loopNest().sets.at(grid.rows.size())) : GridCell();
    grid.rows.push_back({{Text::declared(set.what)},
                         {Text::declared(set.memory)},
                         amount(set.used),
                         amount(set.capacity),
                         shareOf(set),
                         other});
  }
  return grid;
}

}  // namespace temper::gui
