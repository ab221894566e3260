#include "app/jobs/findings/findings.h"

#include "app/jobs/findings/schedule_faults.h"

namespace temper::jobs {
namespace {

/// From this share of its roofline on, that bounds a kernel,
constexpr double kBoundShare = 0.5;
/// and from this one on, no schedule has much to gain.
constexpr double kAtRooflineShare = 0.85;
constexpr double kMostOfBandwidth = 1.1;
constexpr double kShortCallMs = 0.005;
/// Of a kernel's time. A smaller cause is not worth a line.
constexpr double kNotableShare = 0.2;
constexpr double kNotablyRagged = 0.1;
/// Two measured times that are closer than this may be noise.
constexpr double kSlowPinRatio = 1.05;
constexpr double kLeastShareOfPass = 0.01;

Quantity shareOf(double share) { return {Quantity::Unit::Share, share}; }
Quantity timeOf(double ms) { return {Quantity::Unit::Milliseconds, ms}; }

class Rules {
public:
  Rules(const KernelEvidence& evidence, int index, std::vector<Finding>& findings)
      : own_(evidence), index_(index), findings_(findings) {
    // A kernel that outruns the memory has its operands in a cache, or prefetched.
    if (own_.memoryMs <= kMostOfBandwidth * own_.ms) memoryMs_ = own_.memoryMs.value_or(0);
    if (own_.arithmeticMs) floorMs_ = std::max(*own_.arithmeticMs, memoryMs_);
  }

  void apply() {
    for (const auto& [remark, ms] : own_.unfused) {
      add(Cause::Unfused, ms,
          {Sentence::Kind::Unfused, {{Quantity::Unit::Name, 0, remark.origin}, {Quantity::Unit::Name, 0, remark.text}}},
          NextStep::ShowGraph);
    }
    if (own_.ms <= 0 || own_.kernel.family == Family::Fallback) return;
    own_.busyShares.empty() ? roofline() : busiestUnit();
    launches();
    schedule();
    pin();
    stalls();
  }

private:
  void add(Cause cause, double stakeMs, Sentence evidence, NextStep next) {
    if (next == NextStep::TuneKernel && own_.searched) next = NextStep::EditSchedule;
    findings_.push_back({cause, index_, own_.layers, stakeMs, std::move(evidence), next});
  }

  /// The most that any schedule could gain.
  double roomMs() const { return std::max(own_.ms - floorMs_.value_or(0), 0.0); }
  bool isAtRoofline() const { return floorMs_ >= kAtRooflineShare * own_.ms; }

  void roofline() {
    if (floorMs_ < kBoundShare * own_.ms) return;
    const double share = *floorMs_ / own_.ms;
    if (memoryMs_ > own_.arithmeticMs) {
      // Fewer bytes would help until the arithmetic bounds it.
      add(Cause::Memory, own_.canLowerPrecision ? own_.ms - own_.arithmeticMs.value_or(0) : roomMs(),
          {Sentence::Kind::MemoryBound,
           {{Quantity::Unit::Bytes, static_cast<double>(own_.kernel.bytes)}, shareOf(share)}},
          own_.canLowerPrecision ? NextStep::LowerPrecision : NextStep::TuneKernel);
    } else {
      // Likewise for narrower arithmetic, once no schedule has much to gain.
      const bool narrows = isAtRoofline() && own_.canLowerPrecision;
      add(Cause::Compute, narrows ? own_.ms - memoryMs_ : roomMs(), {Sentence::Kind::ComputeBound, {shareOf(share)}},
          narrows ? NextStep::LowerPrecision : NextStep::TuneKernel);
    }
  }

  /// A simulator knows what stays on the chip, which a roofline does not.
  void busiestUnit() {
    using enum Sentence::Kind;
    const auto busy = [&](const char* unit) { return own_.busyShares.contains(unit) ? own_.busyShares.at(unit) : 0; };
    std::array units{std::pair(busy("matrix"), ArraysBound), std::pair(busy("vector"), VectorBound),
                     std::pair(std::max(busy("load"), busy("store")), TransferBound)};
    std::ranges::sort(units, std::greater());
    const auto [share, kind] = units[0];
    if (share < kBoundShare) return;
    const bool narrows = own_.canLowerPrecision && (kind == TransferBound || (kind == ArraysBound && isAtRoofline()));
    const bool needsHardware = kind == VectorBound && share >= kAtRooflineShare;
    // Relief helps until the next unit bounds it.
    const double stakeMs = kind == ArraysBound && !narrows ? roomMs() : own_.ms * (1 - units[1].first);
    add(kind == TransferBound ? Cause::Memory : Cause::Compute, stakeMs, {kind, {shareOf(share)}},
        narrows         ? NextStep::LowerPrecision
        : needsHardware ? NextStep::EditNpu
                        : NextStep::TuneKernel);
  }

  void launches() {
    const double callMs = own_.ms / own_.kernel.count;
    if (own_.stallShares.contains("launch")) {
      if (const double share = own_.stallShares.at("launch"); share >= kNotableShare)
        add(Cause::Launches, share * own_.ms, {Sentence::Kind::LaunchStall, {shareOf(share)}}, NextStep::SearchFusion);
    } else if (!own_.disturbed && floorMs_ && callMs < kShortCallMs && *floorMs_ < kBoundShare * own_.ms) {
      add(Cause::Launches, roomMs(), {Sentence::Kind::ShortCalls, {timeOf(callMs), shareOf(*floorMs_ / own_.ms)}},
          NextStep::SearchFusion);
    }
  }

  void schedule() {
    if (own_.disturbed) return;
    if (own_.idleShare >= kNotableShare) {
      add(Cause::IdleThreads, own_.idleShare * own_.ms,
          {Sentence::Kind::IdleThreads,
           {{Quantity::Unit::Count, static_cast<double>(own_.threads)}, shareOf(own_.idleShare)}},
          NextStep::TuneKernel);
    }
    // A search has already weighed these against what they buy.
    if (own_.searched || !own_.loopNest || !floorMs_ || isAtRoofline()) return;
    if (std::optional<Sentence> overflow = overflowOf(*own_.loopNest, own_.kernel.bytes))
      add(Cause::Cache, roomMs(), std::move(*overflow), NextStep::EditSchedule);
    if (Raggedness ragged = raggednessOf(*own_.loopNest); ragged.emptyShare >= kNotablyRagged)
      add(Cause::RaggedTile, std::min(ragged.emptyShare * own_.ms, roomMs()), std::move(ragged.sentence),
          NextStep::EditSchedule);
  }

  void pin() {
    if (!own_.pinnedCallMs || !own_.otherCallMs || *own_.pinnedCallMs < kSlowPinRatio * *own_.otherCallMs) return;
    add(Cause::SlowPin, own_.ms * (1 - *own_.otherCallMs / *own_.pinnedCallMs),
        {Sentence::Kind::SlowPin, {timeOf(*own_.pinnedCallMs), timeOf(*own_.otherCallMs)}}, NextStep::Unpin);
  }

  /// The arrays of a kernel without a matmul have nothing to wait for.
  void stalls() {
    using enum Sentence::Kind;
    if (own_.kernel.family != Family::Contraction && own_.kernel.family != Family::Attention) return;
    for (const auto& [cause, kind] : {std::pair("vector", VectorStall),
                                      {"load", LoadStall},
                                      {"store", StoreStall},
                                      {"sync", SyncStall},
                                      {"idle", IdleCores}}) {
      const double share = own_.stallShares.contains(cause) ? own_.stallShares.at(cause) : 0;
      if (share >= kNotableShare) add(Cause::Stall, share * own_.ms, {kind, {shareOf(share)}}, NextStep::TuneKernel);
    }
  }

  const KernelEvidence& own_;
  int index_;
  std::vector<Finding>& findings_;
  double memoryMs_ = 0;
  std::optional<double> floorMs_;
};

}  // namespace

std::vector<Finding> findingsOf(std::span<const KernelEvidence> kernels, double passMs) {
  std::vector<Finding> findings;
  for (int index = 0; const KernelEvidence& kernel : kernels) Rules(kernel, index++, findings).apply();
  std::erase_if(findings, [&](const Finding& finding) { return finding.stakeMs < kLeastShareOfPass * passMs; });
  std::ranges::stable_sort(findings, std::greater(), &Finding::stakeMs);
  return findings;
}

}  // namespace temper::jobs
