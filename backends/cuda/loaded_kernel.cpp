#include "backends/cuda/loaded_kernel.h"

#include "backends/cuda/codegen/generate.h"

namespace temper::cuda {

Workspace::Workspace(std::span<const Mapping> mappings) {
  int64_t count = 0;
  int64_t bytes = 0;
  for (const Mapping& mapping : mappings) {
    count = std::max(count, mapping.counters);
    bytes = std::max(bytes, mapping.partialBytes);
  }
  counters = Memory(count * byteSize(DType::U32));
  partials = Memory(bytes);
}

LoadedKernel::LoadedKernel(const Gpu& gpu, const Kernel& kernel, const Mapping& mapping, const Binary& binary)
    : gpu_(gpu), packing_(packingOf(kernel)), boxes_(mapping.boxes) {
  const Module module(binary);
  run_ = module.entry(kRunEntry, mapping.launch);
  if (packing_) pack_ = module.entry(kPackEntry, packLaunch(*packing_));
}

void LoadedKernel::pack(const Tensor& weight, Address to) const {
  const Memory given(weight.type().bytes());
  given.upload(weight.bytes());
  gpu_.launch(pack_, {given.address(), to});
  gpu_.wait();
}

void LoadedKernel::launch(std::vector<Address> arguments, const Workspace& workspace, InModel inModel) const {
  std::vector<TensorMap> maps;
  for (const Boxes& boxes : boxes_) maps.push_back(tensorMapOf(boxes, arguments[boxes.lines.argument]));
  arguments.insert(arguments.end(), {workspace.counters.address(), workspace.partials.address(), inModel.stamp});
  gpu_.launch(run_, std::move(arguments), inModel.overlaps, maps);
}

}  // namespace temper::cuda
