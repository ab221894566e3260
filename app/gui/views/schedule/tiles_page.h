#pragma once

#include "app/gui/state/schedule_editor.h"
#include "app/gui/support/appearance.h"
#include "app/gui/views/schedule/tile_picture.h"
#include "app/gui/widgets/code_text.h"
#include "app/gui/widgets/player.h"
#include "app/gui/widgets/table.h"

namespace temper::gui {

/// The draft's tiles, loop nest and working sets, beside the compared schedule's.
class TilesPage : public QWidget {
  Q_OBJECT

public:
  explicit TilesPage(ScheduleEditor& editor);

private:
  void showSchedules();
  void showVisit(int64_t number, int direction);
  Grid workingSets() const;

  ScheduleEditor& editor_;
  std::shared_ptr<const TileTraversal> traversal_;
  TilePicture* picture_ = new TilePicture("tilePicture");
  TilePicture* comparedPicture_ = new TilePicture("comparedPicture");
  Player* player_ = new Player("traversal", {2, 15, 100, 1000, 20'000});
  CodeText* nest_ = new CodeText("loopNest", LIVE(tr("Loop nest")));
  CodeText* comparedNest_ = new CodeText("comparedNest", LIVE(tr("Loop nest of the other schedule")));
  GridTable* sets_ = new GridTable("workingSets", LIVE(tr("Working sets")));
};

}  // namespace temper::gui
