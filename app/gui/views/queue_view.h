#pragma once

#include "app/gui/state/job_queue.h"
#include "app/gui/widgets/table.h"

namespace temper::gui {

/// The current job and those that wait. Delete takes one out.
class QueueView : public GridTable {
  Q_OBJECT

public:
  explicit QueueView(JobQueue& queue);

private:
  void showJobs();

  JobQueue& queue_;
};

}  // namespace temper::gui
