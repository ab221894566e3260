#include "app/gui/views/schedule/tiles_page.h"

#include <QBoxLayout>

#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"
#include "app/gui/widgets/controls.h"
#include "app/gui/widgets/layouts.h"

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
  layout->addLayout(row({picture_, comparedPicture_}), 1);
  layout->addLayout(row({player_, saveButton(picture_)}));
  layout->addLayout(row({nest_, comparedNest_}));
  layout->addWidget(sets_);

  connect(&editor_, &ScheduleEditor::changed, this, &TilesPage::showSchedules);
  connect(player_, &Player::moved, this, &TilesPage::showVisit);
  connect(picture_, &TilePicture::visitChosen, player_, &Player::setPosition);
  keepCurrent(this, [this] { showSchedules(); });
}

void TilesPage::showSchedules() {
  const bool comparing = editor_.tunable() && editor_.compared();
  comparedPicture_->setVisible(comparing);
  comparedNest_->setVisible(comparing);
  if (!editor_.tunable()) return;
  const bool fresh = std::exchange(traversal_, editor_.draft().traversal) != traversal_;
  picture_->setTraversal(traversal_);
  comparedPicture_->setTraversal(comparing ? editor_.compared()->traversal : nullptr);
  if (fresh) player_->setPosition(0);
  player_->setLength(traversal_->size());

  const QString nest = toQString(textOf(traversal_->loopNest())).trimmed();
  const QString other = comparing ? toQString(textOf(editor_.compared()->traversal->loopNest())).trimmed() : QString();
  nest_->setCode(nest, other);
  comparedNest_->setCode(other, nest);
  sets_->setGrid(workingSets());
  const auto lines =
      static_cast<int>(std::clamp(std::max(nest.count('\n'), other.count('\n')) + 1, kFewestNestLines, kMostNestLines));
  for (CodeText* text : {nest_, comparedNest_}) text->setFixedHeight(lines * text->fontMetrics().lineSpacing() + 12);
  sets_->setFixedHeight((sets_->model()->rowCount() + 1) * (fontMetrics().height() + 9) + 6);
}

void TilesPage::showVisit(int64_t number, int direction) {
  picture_->goTo(number, direction);
  if (picture_->visit().number > number || direction < 0) player_->setPosition(picture_->visit().number);
  if (!editor_.tunable() || !editor_.compared()) return;
  // The compared schedule is as far through its own traversal.
  const double share = static_cast<double>(number) / static_cast<double>(traversal_->size());
  comparedPicture_->goTo(static_cast<int64_t>(share * static_cast<double>(editor_.compared()->traversal->size())),
                         direction);
}

Grid TilesPage::workingSets() const {
  Grid grid{{{tr("Working set")}, {tr("Memory")}, {tr("Size"), ""}, {tr("Capacity"), ""}, {tr("Used"), "%"}}};
  if (editor_.compared()) grid.columns.push_back({tr("Compared"), "%"});
  const auto shareOf = [](const WorkingSet& set) {
    GridCell cell = GridCell::share(static_cast<double>(set.used) / static_cast<double>(set.capacity),
                                    set.used > set.capacity ? failureColor() : gainColor());
    if (set.used > set.capacity) cell.textColor = failureColor();
    return cell;
  };
  for (const WorkingSet& set : traversal_->loopNest().sets) {
    const auto amount = [&](int64_t value) { return set.registers ? GridCell::count(value) : GridCell::bytes(value); };
    const GridCell other =
        editor_.compared() ? shareOf(editor_.compared()->traversal->loopNest().sets.at(grid.rows.size())) : GridCell();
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
