// Holds the device code's swizzles, descriptors and fragments to those of CuTe, on the host. The emulator cannot do
// that, since it was written from the same reading of the manual. It prints each comparison that differs, and their
// number.
#include <cstdio>
#include <cute/tensor.hpp>

using Index = int;

#include "wgmma_matmul.cuh"

namespace {

alignas(1024) unsigned char shared[1 << 16];
unsigned thread = 0;
int compared = 0;
int different = 0;

void compare(const char* what, long long ours, long long cutes) {
  ++compared;
  if (ours != cutes && different++ < 5)
    std::printf("%s of thread %u is %lld, and not %lld\n", what, thread, ours, cutes);
}

template <typename T, int Lines>
auto swizzledPanel() {
  return cute::make_tensor(cute::make_smem_ptr(reinterpret_cast<T*>(shared)),
                           cute::tile_to_shape(cute::GMMA::Layout_K_SW128_Atom<T>{},
                                               cute::Shape<cute::Int<Lines>, cute::Int<128 / sizeof(T)>>{}));
}

template <typename T>
void checkSwizzle() {
  const auto panel = swizzledPanel<T, 64>();
  for (int line = 0; line < 64; ++line) {
    for (int at = 0; at < static_cast<int>(128 / sizeof(T)); ++at)
      compare("a swizzled place", Panel<T, 64>{shared}.at(line, at) - reinterpret_cast<T*>(shared),
              &panel(line, at) - reinterpret_cast<T*>(shared));
  }
}

/// On the host CuTe takes every panel's address for 0, and so does sharedAddress for this one.
template <typename Instruction, typename Left, typename Right>
void checkDescriptors() {
  const auto mma = cute::make_tiled_mma(Instruction{}).get_slice(0);
  const auto left = mma.make_fragment_A(mma.partition_A(swizzledPanel<Left, 256>()));
  const auto right = mma.make_fragment_B(mma.partition_B(swizzledPanel<Right, 128>()));
  for (int step = 0; step < 4; ++step) {
    for (int m = 0; m < 4; ++m)
      compare("a left descriptor", descriptorOf(shared + 64 * m * kLineBytes + 32 * step), left(0, m, step).desc_);
    compare("a right descriptor", descriptorOf(shared + 32 * step), right(0, 0, step).desc_);
  }
}

/// CuTe counts a tile's elements down its columns.
template <typename Instruction>
void checkSums() {
  using Traits = cute::MMA_Traits<Instruction>;
  const typename Traits::CLayout layout;
  const int rows = cute::get<0>(typename Traits::Shape_MNK{});
  for (thread = 0; thread < cute::size<0>(layout); ++thread) {
    for (int i = 0; i < cute::size<1>(layout); ++i)
      compare("a sum", thread / kWarp * 16 + rowIn(0, i / 2 % 2) + rows * columnIn(i / 4, i % 2), layout(thread, i));
  }
}

/// The halves that wgmma and mma.sync take from registers.
template <typename Instruction>
void checkSplitLeft() {
  using Traits = cute::MMA_Traits<Instruction>;
  const typename Traits::ALayout layout;
  const int rows = cute::get<0>(typename Traits::Shape_MNK{});
  const Panel<float, 64> panel{shared};
  for (int place = 0; place < rows * 16; ++place) *panel.at(place % rows, place / rows) = static_cast<float>(place);
  for (thread = 0; thread < cute::size<0>(layout); ++thread) {
    unsigned high[4];
    unsigned low[4];
    splitLeft(high, low, panel, thread / kWarp * 16, 0);
    for (int i = 0; i < 8; ++i) compare("a split half", halfValue(high[i / 2] >> i % 2 * 16), layout(thread, i));
  }
}

/// What each lane gives to one ldmatrix. A first round collects them.
const void* rowsOfLanes[kWarp];

void loadAsCuteDoes(unsigned (&words)[4]) {
  using Traits = cute::Copy_Traits<cute::SM75_U32x4_LDSM_N>;
  const auto source = cute::right_inverse(typename Traits::SrcLayout{});
  for (int bit = 0; bit < 128; bit += 16) {
    const int from = source(typename Traits::DstLayout{}(thread, bit));
    const auto* row = static_cast<const unsigned short*>(rowsOfLanes[from % kWarp]);
    reinterpret_cast<unsigned short*>(words)[bit / 16] = row ? row[from / kWarp / 16] : 0;
  }
}

/// The tile is loaded twice: with each element's row in it, and with its place along the depth.
template <typename Instruction, typename T>
void checkLoads() {
  using Traits = cute::MMA_Traits<Instruction>;
  constexpr int kDepth = 32 / sizeof(T);
  const Tile<T, 16, kDepth> tile{shared};
  for (const bool ofRows : {true, false}) {
    for (int place = 0; place < 16 * kDepth; ++place)
      *tile.at(place % 16, place / 16) = ofRows ? place % 16 : place / 16;
    for (const bool collected : {false, true}) {
      for (thread = 0; thread < kWarp; ++thread) {
        unsigned words[4];
        loadLeft<T>(words, tile, 0, 0);
        for (int i = 0; collected && i < kDepth / 2; ++i) {
          const int place = typename Traits::ALayout{}(thread, i);
          compare("a left element", reinterpret_cast<T*>(words)[i], ofRows ? place % 16 : place / 16);
        }
      }
    }
    for (const bool collected : {false, true}) {
      for (thread = 0; thread < kWarp; ++thread) {
        forEachRight<T, 2>(tile, 0, 0, [&](int n, unsigned b0, unsigned b1) {
          const unsigned words[] = {b0, b1};
          for (int i = 0; collected && i < kDepth / 4; ++i) {
            const int place = typename Traits::BLayout{}(thread, i);
            compare("a right element", reinterpret_cast<const T*>(words)[i], ofRows ? 8 * n + place % 8 : place / 8);
          }
        });
      }
    }
  }
}

}  // namespace

emulator::Place emulator::place() { return {{thread}}; }
unsigned emulator::sharedAddress(const void* pointer) { return static_cast<const unsigned char*>(pointer) - shared; }
unsigned short emulator::halfBits(float x) { return cute::half_t(x).raw(); }
float emulator::halfValue(unsigned short bits) { return cute::half_t::bitcast(bits); }

void emulator::loadMatrices(unsigned (&words)[4], const void* row, bool) {
  rowsOfLanes[thread] = row;
  loadAsCuteDoes(words);
}

int main() {
  using cute::bfloat16_t, cute::GMMA::Major;
  using Bfloats = cute::SM90_64x128x16_F32BF16BF16_SS<Major::K, Major::K>;
  using Bytes = cute::SM90_64x128x32_S32U8S8_SS_TN;
  using Halves = cute::SM90_64x256x16_F32F16F16_RS<Major::K, Major::K>;
  checkSwizzle<float>();
  checkSwizzle<unsigned short>();
  checkSwizzle<unsigned char>();
  checkDescriptors<Bfloats, bfloat16_t, bfloat16_t>();
  checkDescriptors<Bytes, uint8_t, int8_t>();
  checkSums<Bfloats>();
  checkSums<Bytes>();
  checkSums<Halves>();
  checkSums<cute::SM80_16x8x16_F32BF16BF16F32_TN>();
  checkSums<cute::SM80_16x8x32_S32U8S8S32_TN>();
  checkSplitLeft<Halves>();
  checkSplitLeft<cute::SM80_16x8x16_F32F16F16F32_TN>();
  checkLoads<cute::SM80_16x8x16_F32BF16BF16F32_TN, unsigned short>();
  checkLoads<cute::SM80_16x8x32_S32U8S8S32_TN, unsigned char>();
  checkLoads<cute::SM80_16x8x32_S32S8U8S32_TN, unsigned char>();
  std::printf("%d of %d differ\n", different, compared);
  return different == 0 ? 0 : 1;
}
