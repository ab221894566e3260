#pragma once

#include <condition_variable>
#include <future>
#include <list>
#include <mutex>
#include <string>

/// NVRTC, which needs no GPU. Everything here throws InputError if it is not installed.
namespace temper::cuda {

/// As the driver counts: 13000 for CUDA 13.0.
int compilerVersion();

/// Throws InputError unless it can compile for this one, such as "sm_90".
void requireArchitecture(const std::string& isa);

struct Binary {
  std::string cubin;
  std::string ptx;
  std::string log;  ///< With each entry's registers and spills.
};

/// The source may include the device headers. Throws RunError with the compiler's complaints.
Binary compile(const std::string& source, const std::string& isa);

/// Compiles on threads of its own, and keeps the latest results.
class CompilerPool {
public:
  CompilerPool();

  int count() const { return count_; }
  std::shared_future<Binary> start(const std::string& source, const std::string& isa);

private:
  Binary compileInTurn(const std::string& source, const std::string& isa);

  int count_;
  // Not a std::counting_semaphore, which can miss a wake-up in libstdc++ (GCC bug 104928).
  std::mutex mutex_;
  std::condition_variable freed_;
  int busy_ = 0;
  std::list<std::pair<std::string, std::shared_future<Binary>>> latest_;
};

}  // namespace temper::cuda
