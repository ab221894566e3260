#include "temper_runtime.h"

#include <omp.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <time.h>

/* About a third of a millisecond. A thread that yields to a busy process does not come back for several. */
enum { SpinsBeforeYielding = 16384 };

typedef struct {
  _Alignas(128) atomic_llong value;
} Counter;

static int64_t nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

/* OpenMP's own barrier enters the kernel each time, which costs as much as a small step. */
static long long waitFor(Counter* counter, long long least) {
  for (long long spins = 0;; ++spins) {
    const long long value = atomic_load_explicit(&counter->value, memory_order_acquire);
    if (value >= least) return value;
#if defined(__x86_64__)
    __builtin_ia32_pause();
#endif
    if (spins >= SpinsBeforeYielding) sched_yield();
  }
}

static bool claim(Counter* share, long long step) {
  return atomic_load_explicit(&share->value, memory_order_relaxed) == step &&
         atomic_compare_exchange_strong(&share->value, &step, step + 1);
}

/* A step ends when all its shares are done, not when all threads have come. A thread does its own share, and then any
 * that nobody has begun, so one that has lost its core holds the others up only if it was in the middle of one. */
void temper_run_steps(const TemperStep* steps, int64_t count, void* workspace, int threads, int64_t* stamps) {
  Counter arrived = {0};
  Counter done = {0};
  Counter shares[threads];
  for (int share = 0; share < threads; ++share) atomic_init(&shares[share].value, 0);
#pragma omp parallel num_threads(threads)
  {
    const int64_t thread = omp_get_thread_num();
    const int64_t team = omp_get_num_threads();
    atomic_fetch_add(&arrived.value, 1);
    waitFor(&arrived, team);
    for (int64_t step = 0; step < count; step = waitFor(&done, (step + 1) * team) / team) {
      int64_t* stamp = stamps ? &stamps[(thread * count + step) * 2] : NULL;
      bool begun = false;
      for (int64_t turn = 0; turn < team; ++turn) {
        const int64_t share = (thread + turn) % team;
        if (!claim(&shares[share], step)) continue;
        if (stamp && !begun) stamp[0] = nanoseconds();
        begun = true;
        steps[step].run(steps[step].arguments, workspace, share, team);
        if (stamp) stamp[1] = nanoseconds();
        atomic_fetch_add_explicit(&done.value, 1, memory_order_release);
      }
    }
  }
}
