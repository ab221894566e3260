#include <utility>

#if defined(__x86_64__)
#include <immintrin.h>
#endif

#include "backends/cpu/isa.h"
#include "backends/cpu/reference/probes.h"
#include "backends/cpu/reference/team.h"

namespace temper::cpu {
namespace {

constexpr int kRounds = 200'000;

template <typename Element, int Lanes>
using Vector [[gnu::vector_size(Lanes * 4)]] = Element;

/// Each of these is one step of a chain. A step feeds its sum into the multiplication where the compiler could
/// otherwise lift that out of the loop.
template <typename Element, int Lanes>
struct Plain {
  using Sum = Vector<Element, Lanes>;
  static constexpr int kProducts = Lanes;
  static void step(Sum& sum, const Sum& factor) { sum = sum * factor + factor; }
};

/// Runs as many independent chains as the registers hold, which hides each one's latency. Gives the products made.
template <typename Instruction, size_t... Chain>
int64_t spin(std::index_sequence<Chain...> /*chains*/) {
  using Sum = Instruction::Sum;
  volatile Sum opaque{};
  const Sum factor = opaque;
  Sum accumulators[]{
      (static_cast<void>(Chain), Sum(opaque))...};  // NOLINT(modernize-avoid-c-arrays): keeps the attribute.
  for (int round = 0; round < kRounds; ++round) (Instruction::step(accumulators[Chain], factor), ...);
  // A loop over the accumulators would put them in memory.
  const auto keep = [&](const Sum& sum) { opaque = sum; };
  (keep(accumulators[Chain]), ...);
  return int64_t{kRounds} * sizeof...(Chain) * Instruction::kProducts;
}

constexpr std::make_index_sequence<14> kOf16Registers;
constexpr std::make_index_sequence<24> kOf32Registers;

template <typename Instruction>
[[gnu::flatten]] int64_t spinPortable() {
#if defined(__x86_64__)
  return spin<Instruction>(kOf16Registers);
#else
  return spin<Instruction>(kOf32Registers);
#endif
}

#if defined(__x86_64__)
// NOLINTBEGIN(portability-simd-intrinsics): these very instructions are what is measured.
struct DotBfloat512 {
  using Sum = __m512;
  static constexpr int kProducts = 32;
  [[gnu::target("avx512bf16")]] static void step(Sum& sum, const Sum& factor) {
    sum = _mm512_dpbf16_ps(sum, reinterpret_cast<__m512bh>(factor), reinterpret_cast<__m512bh>(factor));
  }
};

struct DotBytes512 {
  using Sum = Vector<int, 16>;
  static constexpr int kProducts = 64;
  // GCC copies the sum around each call of the intrinsic, which halves the rate.
  [[gnu::target("avx512vnni")]] static void step(Sum& sum, const Sum& factor) {
    asm("vpdpbusd %1, %1, %0" : "+v"(sum) : "v"(factor));
  }
};

struct DotBytes256 {
  using Sum = Vector<int, 8>;
  static constexpr int kProducts = 32;
  [[gnu::target("avxvnni")]] static void step(Sum& sum, const Sum& factor) {
    asm("%{vex%} vpdpbusd %1, %1, %0" : "+x"(sum) : "x"(factor));
  }
};

// With the intrinsics GCC keeps the accumulators on the stack.
struct DotPairs512 {
  using Sum = Vector<int, 16>;
  static constexpr int kProducts = 64;
  [[gnu::target("avx512bw")]] static void step(Sum& sum, const Sum& factor) {
    Sum pairs{};
    asm("vpmaddubsw %2, %2, %1; vpmaddwd %2, %1, %1; vpaddd %1, %0, %0" : "+v"(sum), "=&v"(pairs) : "v"(factor));
  }
};

struct DotPairs256 {
  using Sum = Vector<int, 8>;
  static constexpr int kProducts = 32;
  [[gnu::target("avx2")]] static void step(Sum& sum, const Sum& factor) {
    Sum pairs{};
    asm("vpmaddubsw %2, %2, %1; vpmaddwd %2, %1, %1; vpaddd %1, %0, %0" : "+x"(sum), "=&x"(pairs) : "x"(factor));
  }
};
// NOLINTEND(portability-simd-intrinsics)

// Each allows only what its processors have.
[[gnu::target("avx512bf16"), gnu::flatten]] int64_t spinBfloat512() { return spin<DotBfloat512>(kOf32Registers); }
[[gnu::target("avx512vnni"), gnu::flatten]] int64_t spinBytes512() { return spin<DotBytes512>(kOf32Registers); }
[[gnu::target("avxvnni"), gnu::flatten]] int64_t spinBytes256() { return spin<DotBytes256>(kOf16Registers); }

template <typename Instruction>
[[gnu::target("avx512f,avx512bw,fma"), gnu::flatten]] int64_t spin512() {
  return spin<Instruction>(kOf32Registers);
}

template <typename Instruction>
[[gnu::target("avx2,fma"), gnu::flatten]] int64_t spin256() {
  return spin<Instruction>(kOf16Registers);
}
#else
struct DotSigned {
  using Sum = Vector<int, 4>;
  static constexpr int kProducts = 16;
  static void step(Sum& sum, const Sum& factor) {
    asm(".arch armv8.2-a+dotprod\n sdot %0.4s, %1.16b, %1.16b" : "+w"(sum) : "w"(factor));
  }
};
#endif

using Spin = int64_t (*)();

/// Follows arithmeticFor.
Spin spinFor(const std::string& precision, [[maybe_unused]] const Device& device) {
  const bool integer = precision.starts_with("int");
#if defined(__x86_64__)
  if (device.isa == "avx512") {
    if (precision == "bf16" && has(device, kBfloatDot)) return spinBfloat512;
    if (precision == "int8") return has(device, kByteDot) ? spinBytes512 : spin512<DotPairs512>;
    return integer ? spin512<Plain<uint32_t, 16>> : spin512<Plain<float, 16>>;
  }
  if (device.isa == "avx2") {
    if (precision == "int8") return has(device, kByteDot) ? spinBytes256 : spin256<DotPairs256>;
    return integer ? spin256<Plain<uint32_t, 8>> : spin256<Plain<float, 8>>;
  }
#else
  if (precision == "int8" && has(device, kByteDot)) return spinPortable<DotSigned>;
#endif
  return integer ? spinPortable<Plain<uint32_t, 4>> : spinPortable<Plain<float, 4>>;
}

}  // namespace

double peakFlopsPerSecond(const std::string& precision, const Device& device) {
  const Spin spinOnce = spinFor(precision, device);
  double products = 0;
  const TeamWork work = [&](int thread, int threads) {
    const int64_t own = spinOnce();
    if (thread == 0) products = static_cast<double>(own) * threads;
  };
  const double seconds = bestSeconds([&] { return timeOnTeam(device.threads, work); });
  return 2 * products / seconds;
}

}  // namespace temper::cpu
