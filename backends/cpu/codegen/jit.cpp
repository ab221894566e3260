#include "backends/cpu/codegen/jit.h"

#include <llvm/ExecutionEngine/Orc/LLJIT.h>
#include <llvm/Support/TargetSelect.h>

#include <atomic>

#include "core/support/error.h"

namespace temper::cpu {
namespace {

void check(llvm::Error error) {
  if (error) throw RunError("cannot load generated code: {}", llvm::toString(std::move(error)));
}

template <typename T>
T checked(llvm::Expected<T> result) {
  check(result.takeError());
  return std::forward<T>(*result);
}

llvm::orc::LLJIT& sharedJit() {
  static const std::unique_ptr<llvm::orc::LLJIT> kJit = [] {
    llvm::InitializeNativeTarget();
    return checked(llvm::orc::LLJITBuilder().setPlatformSetUp(llvm::orc::setUpInactivePlatform).create());
  }();
  return *kJit;
}

}  // namespace

LoadedKernel loadPacker(const KernelObject& object) {
  static std::atomic<int64_t> loaded = 0;
  llvm::orc::LLJIT& jit = sharedJit();
  auto& library = checked<llvm::orc::JITDylib&>(jit.createJITDylib(std::to_string(++loaded)));
  const auto unload = [&jit](llvm::orc::JITDylib* dylib) {
    llvm::consumeError(jit.getExecutionSession().removeJITDylib(*dylib));
  };
  LoadedKernel kernel{.footprint = object.footprint, .code = std::shared_ptr<llvm::orc::JITDylib>(&library, unload)};
  check(jit.addObjectFile(library, llvm::MemoryBuffer::getMemBufferCopy(object.bytes)));

  if (object.footprint.packed) kernel.pack = checked(jit.lookup(library, kPackSymbol)).toPtr<decltype(kernel.pack)>();
  return kernel;
}

LoadedKernel loadKernel(const KernelObject& object) {
  LoadedKernel kernel = loadPacker(object);
  auto& library = *static_cast<llvm::orc::JITDylib*>(kernel.code.get());
  kernel.run = checked(sharedJit().lookup(library, kRunSymbol)).toPtr<TemperKernel*>();
  return kernel;
}

}  // namespace temper::cpu
