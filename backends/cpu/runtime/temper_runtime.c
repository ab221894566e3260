#include "temper_runtime.h"

#include <omp.h>
#include <sched.h>
#include <stdatomic.h>
#include <time.h>

enum { SpinsBeforeYielding = 2048 };

static int64_t nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

/* OpenMP's own barrier enters the kernel each time, which costs as much as a small step. */
static void meet(atomic_llong* arrivals, long long expected) {
  atomic_fetch_add_explicit(arrivals, 1, memory_order_release);
  for (long long spins = 0; atomic_load_explicit(arrivals, memory_order_acquire) < expected; ++spins) {
#if defined(__x86_64__)
    __builtin_ia32_pause();
#endif
    if (spins >= SpinsBeforeYielding) sched_yield();
  }
}

void temper_run_steps(const TemperStep* steps, int64_t count, void* workspace, int threads, int64_t* stamps) {
  _Alignas(64) atomic_llong arrivals = 0;
#pragma omp parallel num_threads(threads)
  {
    const int64_t thread = omp_get_thread_num();
    const int64_t team = omp_get_num_threads();
    for (int64_t step = 0; step < count; ++step) {
      meet(&arrivals, (step + 1) * team);
      if (stamps) stamps[(thread * count + step) * 2] = nanoseconds();
      steps[step].run(steps[step].arguments, workspace, thread, team);
      if (stamps) stamps[(thread * count + step) * 2 + 1] = nanoseconds();
    }
  }
}
