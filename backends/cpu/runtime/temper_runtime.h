/* Runs generated kernels on one team of threads. It needs only libc and OpenMP. */
#pragma once

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Does one thread's share of a kernel. The workspace is aligned to 64 bytes, and zero before its first use. */
typedef void TemperKernel(void* const* arguments, void* workspace, int64_t thread, int64_t threads);

typedef struct {
  TemperKernel* run;
  void* const* arguments;
} TemperStep;

/* Runs the steps in order, each on up to `threads` threads. Unless it is null, `stamps` gets the times at which each
 * thread began and ended each step, in nanoseconds of CLOCK_MONOTONIC, at [(thread * count + step) * 2] and the next.
 * Those of a thread that took no part in a step stay as they were. */
void temper_run_steps(const TemperStep* steps, int64_t count, void* workspace, int threads, int64_t* stamps);

#ifdef __cplusplus
}
#endif
