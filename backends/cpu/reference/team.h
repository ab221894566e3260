#pragma once

#include <functional>

namespace temper::cpu {

/// Takes a thread's number, and how many there are.
using TeamWork = std::function<void(int thread, int threads)>;

/// Runs `work` on the team that runs kernels. Gives the seconds from the first thread's start to the last one's end.
double timeOnTeam(int threads, const TeamWork& work);

/// The least of several times. Noise only ever adds to one.
double bestSeconds(const std::function<double()>& sample);

}  // namespace temper::cpu
