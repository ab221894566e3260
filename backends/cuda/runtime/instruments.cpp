#include "backends/cuda/runtime/instruments.h"

#include <algorithm>

#include "backends/cuda/architecture.h"

namespace temper::cuda {
namespace {

constexpr int kSamples = 5;

/// A kernel that only multiplies, and the useful multiply-adds of one thread in one of its turns.
struct Spinner {
  const char* entry;
  double multiplyAdds;
  int64_t sharedBytes = 0;
};

Spinner wgmmaSpinnerFor(const std::string& precision) {
  constexpr int64_t kLines = 128;
  constexpr double kAccumulatorsOfThread = 64;
  if (precision == "int8") return {"spinByteGroups", kAccumulatorsOfThread * 128, kLines * kPanelBytes};
  // Halves have the rate of bfloats, and take two instructions for each product.
  return {"spinBfloatGroups", kAccumulatorsOfThread * (precision == "fp16" ? 32 : 64), kLines * kPanelBytes};
}

Spinner spinnerFor(const std::string& precision) {
  constexpr double kFragments = 8;
  constexpr double kAccumulatorsOfThread = 4;
  if (precision == "bf16") return {"spinBfloats", kFragments * kAccumulatorsOfThread * 16};
  // It takes two instructions for each product.
  if (precision == "fp16") return {"spinHalves", kFragments * kAccumulatorsOfThread * 16 / 2};
  if (precision == "int8") return {"spinBytes", kFragments * kAccumulatorsOfThread * 32};
  return {precision == "int32" ? "spinIntegers" : "spinFloats", kFragments * kAccumulatorsOfThread};
}

double fastestMs(const std::function<double()>& sample) {
  double ms = sample();
  for (int count = 1; count < kSamples; ++count) ms = std::min(ms, sample());
  return ms;
}

}  // namespace

Instruments::Instruments(const Gpu& gpu, const Device& device, CompilerPool& compilers)
    : gpu_(gpu),
      module_(compilers.start(kInstrumentsSource, device.isa).get()),
      cacheBytes_(device.limits.at(kL2Bytes)),
      everywhere_{.blocks = 4 * device.limits.at(kMultiprocessors), .threads = 256},
      stamp_(module_.entry("stamp", {})),
      hold_(module_.entry("hold", {})),
      touch_(module_.entry("touch", everywhere_)) {
  if (usesWgmma(device))
    wgmmaModule_ = [&compilers, isa = device.isa] {
      return Module(compilers.start(kWgmmaInstrumentsSource, isa).get());
    };
}

void Instruments::stamp(Address place) const { gpu_.launch(stamp_, {place}); }

void Instruments::touch(const Memory& memory) const {
  gpu_.launch(touch_, {memory.address(), static_cast<uint64_t>(memory.size() / kChunkBytes), 0});
}

double Instruments::coldTimeMs(std::span<const Memory> warm, const std::function<void()>& enqueue) const {
  // Reading leaves no dirty lines for the kernel to write back.
  if (evicting_.size() == 0) evicting_ = Memory(4 * cacheBytes_);
  touch(evicting_);
  for (const Memory& memory : warm) touch(memory);
  // The GPU waits here while the host adds the events and the kernel, so the time of doing that is not counted.
  constexpr uint64_t kHoldNanoseconds = 200'000;
  gpu_.launch(hold_, {kHoldNanoseconds});
  return gpu_.timeMs(enqueue);
}

double Instruments::peakFlopsPerSecond(const std::string& precision) const {
  constexpr double kLongEnoughMs = 2;
  constexpr uint64_t kMostTurns = 1 << 20;
  const bool wgmma = wgmmaModule_ && (precision == "bf16" || precision == "fp16" || precision == "int8");
  const Spinner spinner = wgmma ? wgmmaSpinnerFor(precision) : spinnerFor(precision);
  const Entry entry = (wgmma ? wgmmaModule_() : module_)
                          .entry(spinner.entry, {everywhere_.blocks, everywhere_.threads, spinner.sharedBytes});
  uint64_t turns = 1;
  const auto sample = [&] { return gpu_.timeMs([&] { gpu_.launch(entry, {turns, 0}); }); };
  sample();
  while (sample() < kLongEnoughMs && turns < kMostTurns) turns *= 2;
  return 2e3 * spinner.multiplyAdds * static_cast<double>(turns * everywhere_.blocks * everywhere_.threads) /
         fastestMs(sample);
}

Roofline Instruments::roofline(std::span<const std::string> precisions) const {
  const Memory large(16 * cacheBytes_);
  const double ms = fastestMs([&] { return coldTimeMs({}, [&] { touch(large); }); });
  Roofline measured{.bytesPerSecond = 1e3 * static_cast<double>(large.size()) / ms, .cacheBytes = cacheBytes_};
  for (const std::string& precision : precisions) measured.flopsPerSecond[precision] = peakFlopsPerSecond(precision);
  return measured;
}

}  // namespace temper::cuda
