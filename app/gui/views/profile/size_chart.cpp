#include "app/gui/views/profile/size_chart.h"

#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"

namespace temper::gui {

SizeChart::SizeChart(Workspace& workspace) : Chart("sizes", LIVE(tr("Latency by size"))), workspace_(workspace) {
  workspace_.follow(this, [this] { showProfile(); });
}

void SizeChart::showProfile() {
  const Snapshot& snapshot = workspace_.snapshot();
  if (!snapshot.profile || snapshot.profile->record.sizes.empty()) return setSeries({});
  const std::vector<SizeTiming>& timings = snapshot.profile->record.sizes;
  const bool generates = timings.front().tokens > 0;
  if (generates) {
    setTitle(LIVE(tr("Tokens a second")));
    setAxes({LIVE(tr("Tokens in the KV cache")), wholeTick, false, true}, {LIVE(tr("Prefill")), wholeTick, false, true},
            {LIVE(tr("Decode")), {}, false, true});
  } else {
    setTitle(LIVE(tr("Latency by size, with any other dimension at its lowest")));
    setAxes({LIVE(tr("Size")), wholeTick, true}, {{}, Text::milliseconds, true});
  }
  std::vector<Series> curves;
  for (const std::string* last = nullptr; const SizeTiming& timing : timings) {
    if (!last || *last != timing.curve) {
      const bool decodes = generates && timing.curve == "decode";
      curves.push_back({.name = !generates ? toQString(timing.curve)
                                : decodes  ? tr("Decode")
                                           : tr("Prefill"),
                        .color = colorOfSeries(curves.size()),
                        .style = Series::Style::Joined,
                        .right = decodes});
    }
    last = &timing.curve;
    Series& curve = curves.back();
    curve.add(static_cast<double>(timing.size), timing.tokensPerSecond().value_or(timing.ms));
    curve.tips << (generates
                       ? tr("%1 after %2 tokens: %3 for %4")
                             .arg(curve.name, Text::count(timing.size), Text::milliseconds(timing.ms),
                                  Text::count(timing.tokens))
                       : tr("%1 = %2: %3").arg(curve.name, Text::count(timing.size), Text::milliseconds(timing.ms)));
  }
  setSeries(std::move(curves));
}

}  // namespace temper::gui
