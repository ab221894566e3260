#include "backends/cuda/export.h"

#include <fmt/ranges.h>

#include <boost/algorithm/string/replace.hpp>

#include "backends/cuda/architecture.h"
#include "backends/cuda/codegen/generate.h"
#include "backends/export/interface.h"
#include "backends/export/weights_file.h"

namespace temper::cuda {
namespace {

using exported::Fields;
using exported::filled;

std::string launchText(const Launch& launch) {
  return fmt::format("{{{}, {}, {}, {}}}", launch.blocks, launch.threads, launch.sharedBytes, launch.cluster);
}

/// Every kernel's types and entries have the same names, which must not meet when they are compiled or linked together.
std::string hidden(std::string source, const std::string& kernel) {
  boost::replace_all(source, "extern \"C\" ", "");
  source.insert(source.find("\nstruct "), fmt::format("\nnamespace {{\nnamespace kernel_{} {{\n", kernel));
  return source + fmt::format("\n}}  // namespace kernel_{}\n}}  // namespace\n", kernel);
}

std::string sourceOf(const PlannedKernel& planned, const Schedule& schedule, const Mapping& mapping, Fields fields) {
  fields.insert({{"kernel", planned.name},
                 {"schedule", textOf(schedule)},
                 {"source", hidden(generate(planned.kernel, mapping), planned.name)},
                 {"launch", launchText(mapping.launch)}});
  for (size_t argument = 0; argument < planned.kernel.arguments.size(); ++argument)
    fields["values"] += fmt::format("arguments[{}], ", argument);
  fields.insert(
      {{"launch_header", mapping.boxes.empty() ? "launch.h" : "tensor_map.h"}, {"maps", ""}, {"map_values", ""}});
  for (int number = 0; const auto& [lines, height] : mapping.boxes) {
    fields["maps"] += fmt::format(
        "  CUtensorMap map{0};\n  if (const cudaError_t error = {1}::describe(map{0}, arguments[{2}], {{{3}}})) return "
        "error;\n",
        number, fields["prefix"], lines.argument,
        fmt::join({lines.offset, lines.length, lines.count, lines.batches, lines.stride, lines.batchStride, height},
                  ", "));
    fields["map_values"] += fmt::format(", map{}", number++);
  }
  const std::string text = filled("cuda_kernel.cu", fields);
  const std::optional<Packing> packing = packingOf(planned.kernel);
  if (packing) fields["launch"] = launchText(packLaunch(*packing));
  return packing ? text + filled("cuda_packer.cu", fields) : text;
}

/// Weights are packed on the GPU as they are loaded, since exporting needs none.
Fields uploadsOf(const ExportBundle& bundle, const WeightLayout& inFile, const WeightLayout& onGpu) {
  const Plan& plan = bundle.plan;
  const std::string prefix = exported::prefixOf(bundle);
  Fields fields{
      {"prefix", prefix}, {"uploads", ""}, {"weight_names", ""}, {"pack_declaration", ""}, {"pack_definition", ""}};
  int64_t largest = exported::kTagBytes;
  for (int buffer = 0; buffer < std::ssize(plan.buffers); ++buffer) {
    const int64_t bytes = plan.buffers[buffer].type.bytes();
    for (const auto& [form, offset] : onGpu.formsOf(buffer)) {
      largest = std::max(largest, bytes);
      fields["weight_names"] += exported::weightNameOf(buffer) + ", ";
      fields["uploads"] += fmt::format(
          "    {{{}, {}, {}, {}}},\n", bytes, inFile.formsOf(buffer).at(WeightLayout::kUnpacked), offset,
          form == WeightLayout::kUnpacked ? "NULL" : fmt::format("{}_{}_pack", prefix, plan.kernels[form].name));
    }
  }
  fields.insert({{"largest_upload", fmt::to_string(largest)}, {"file_bytes", fmt::to_string(inFile.bytes())}});
  if (!bundle.repackable) return fields;
  fields["weight_parameters"] = exported::weightParametersOf(bundle);
  fields["pack_definition"] = filled("cuda_pack.cu", fields);
  fields["pack_declaration"] = fmt::format(
      "\n/* Makes the weights from your own instead, which are device memory. */\nint {}_pack_weights(void* weights, "
      "struct CUstream_st* stream{});\n",
      prefix, fields["weight_parameters"]);
  return fields;
}

}  // namespace

void writeExport(const ExportBundle& bundle, OutputFolder& folder) {
  const Plan& plan = bundle.plan;
  const std::string prefix = exported::prefixOf(bundle);
  const WeightLayout inFile = exported::plainLayoutOf(plan);
  const WeightLayout onGpu = weightLayoutOf(plan);
  Fields fields = exported::interfaceOf(bundle, onGpu, exported::writeWeights(folder, bundle, inFile));
  fields.insert({{"declarations", ""},
                 {"kernel_files", ""},
                 {"kernel_includes", ""},
                 {"capability", fmt::to_string(capabilityOf(bundle.device.isa))}});

  // Never 0, so that there is always something to allocate.
  fields["weight_bytes"] = fmt::to_string(std::max(onGpu.bytes(), kAlignment));
  bool wgmma = false;
  int64_t counters = 0;
  int64_t partialBytes = 0;
  int64_t sharedBytes = 0;
  for (size_t index = 0; index < plan.kernels.size(); ++index) {
    const PlannedKernel& planned = plan.kernels[index];
    const Mapping mapping = mappingOf(planned.kernel, bundle.schedules[index], bundle.device);
    folder.write("kernels/" + planned.name + ".cu", sourceOf(planned, bundle.schedules[index], mapping, fields));
    wgmma = wgmma || mapping.path == Path::WgmmaMatMul;
    counters = std::max(counters, mapping.counters);
    partialBytes = std::max(partialBytes, mapping.partialBytes);
    sharedBytes = std::max(sharedBytes, mapping.launch.sharedBytes);
    if (needsLongIndexes(planned.kernel, mapping)) {
      fields["kernel_files"] += fmt::format("\n  kernels/{}.cu", planned.name);
    } else {
      fields["kernel_includes"] += fmt::format("#include \"../kernels/{}.cu\"\n", planned.name);
    }
    fields["declarations"] += fmt::format("Kernel {}_{}_run;\n", prefix, planned.name);
    if (packingOf(planned.kernel)) fields["declarations"] += fmt::format("Packer {}_{}_pack;\n", prefix, planned.name);
  }
  fields.insert({{"counter_bytes", fmt::to_string(roundUp((1 + counters) * byteSize(DType::U32), kAlignment))},
                 {"shared_bytes", fmt::to_string(sharedBytes)},
                 {"partial_bytes", fmt::to_string(roundUp(partialBytes, kAlignment))}});
  fields.merge(uploadsOf(bundle, inFile, onGpu));
  fields.insert({{"helpers", filled("cuda_helpers.cu", fields)},
                 {"captures", bundle.generates() ? "false" : "true"},
                 {"last_capability", wgmma ? fields["capability"] : "9999"},
                 {"gpus", fields["isa"] + (wgmma ? "" : " or later")},
                 {"wgmma_options", wgmma ? filled("cuda_wgmma.cmake", fields) : ""}});
  exported::addCalls(fields, bundle, "cuda");

  for (const auto& [name, text] : deviceHeaders()) {
    if (!name.ends_with("instruments.cuh")) folder.write("src/device/" + name, text);
  }
  if (wgmma) folder.write("src/tensor_map.h", filled("cuda_tensor_map.h", fields));
  folder.write("include/" + prefix + ".h", filled("cuda_header.h", fields));
  folder.write("samples.h", filled("samples.h", fields));
  for (const std::string name : {"model.cu", "kernels.cu", "launch.h"})
    folder.write("src/" + name, filled("cuda_" + name, fields));
  for (const std::string name : {"example.cu", "CMakeLists.txt", "README.md"})
    folder.write(name, filled("cuda_" + name, fields));
  exported::writeSamples(folder, bundle);
}

}  // namespace temper::cuda
