// OpenMP reads its variables while it is loaded, before main. Those that bind threads then hold the whole program to
// one core, and with it every worker that it starts, and the others shrink a team behind the search's back. So they are
// taken out of the environment earlier still. `taskset` and --threads are the ways to choose cores.
#include <unistd.h>

#include <cstdlib>
#include <initializer_list>

namespace {

__attribute__((no_sanitize("address", "thread"))) void unbindOpenMp(int /*count*/, char** /*words*/,
                                                                    char** environment) {
  environ = environment;  // The C library has not been set up yet.
  for (const char* name :
       {"OMP_PROC_BIND", "OMP_PLACES", "GOMP_CPU_AFFINITY", "KMP_AFFINITY", "OMP_THREAD_LIMIT", "OMP_DYNAMIC"})
    unsetenv(name);
}

[[gnu::used, gnu::section(".preinit_array")]] constexpr auto kBeforeEveryLibrary = unbindOpenMp;

}  // namespace
