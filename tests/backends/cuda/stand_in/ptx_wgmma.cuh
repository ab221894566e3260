// Takes the place of the product's ptx_wgmma.cuh.
#pragma once

#include "ptx.cuh"

using TensorMap = emulator::Argument;

struct Barrier {
  unsigned long long state;
};

using emulator::initialise, emulator::await, emulator::commitWgmmas;

inline void arrive(Barrier* barrier) { emulator::arrive(barrier, 0); }
inline void arriveExpecting(Barrier* barrier, int bytes) { emulator::arrive(barrier, bytes); }

inline void copyBox(void* to, const TensorMap& map, int byte, int line, int batch, Barrier* barrier) {
  emulator::copyBox(to, &map, byte, line, batch, barrier);
}

template <typename Sum, int N, typename Left>
void wgmma(Sum (&sums)[N][4], const Left& left, unsigned long long right) {
  emulator::wgmma(sums[0], 8 * N, left, right);
}

template <int Pending>
void waitForWgmmas() {
  emulator::waitForWgmmas(Pending);
}

// Fences and registers have nothing to emulate.
inline void fenceForAsync() {}
inline void beginWgmmas() {}
template <int Count>
void giveUpRegisters() {}
template <int Count>
void takeRegisters() {}
template <typename T>
void pin(T&) {}
