#include "backends/cpu/export.h"

#include <fmt/ranges.h>

#include <boost/algorithm/string/replace.hpp>

#include "backends/cpu/codegen/generate.h"
#include "backends/cpu/codegen/jit.h"
#include "backends/cpu/isa.h"
#include "backends/export/interface.h"
#include "backends/export/weights_file.h"

namespace temper::cpu {
namespace {

using exported::Fields;
using exported::filled;

/// An export must not ask a processor for an extension that none of its kernels gains from.
void dropIdleExtensions(Device& device, const Plan& plan) {
  const auto anyTerm = [&](const auto& holds) {
    return std::ranges::any_of(
        plan.kernels, [&](const PlannedKernel& planned) { return std::ranges::any_of(planned.kernel.terms, holds); });
  };
  if (!anyTerm([](const Term& term) { return term.type == DType::BF16; })) device.limits.erase(kBfloatDot);
  if (!anyTerm([](const Term& term) { return term.type == DType::I8 || term.rounds; })) device.limits.erase(kByteDot);
}

/// What the code needs of a processor, and the C that asks it.
Fields requirementsOf(const Device& device) {
  std::vector<std::string> features;
  if (device.isa.starts_with("avx")) features = {"avx2", "fma", "bmi", "bmi2"};
  if (device.isa == "avx512")
    features.insert(features.end(), {"avx512f", "avx512bw", "avx512cd", "avx512dq", "avx512vl"});
  if (has(device, kBfloatDot)) features.emplace_back("avx512bf16");
  if (has(device, kByteDot)) features.emplace_back(device.isa == "avx512" ? "avx512vnni" : "avxvnni");
  const std::string architecture = architectureOf(instructionSetNamed(device.isa));
  if (device.isa == "neon" && has(device, kByteDot)) {
    return {{"architecture", architecture},
            {"architecture_macro", "__" + architecture + "__"},
            {"needs", "dotprod"},
            {"supported", "  return (getauxval(AT_HWCAP) & HWCAP_ASIMDDP) != 0;\n"}};
  }
  return {{"architecture", architecture},
          {"architecture_macro", "__" + architecture + "__"},
          {"needs", features.empty() ? "128-bit vectors" : fmt::to_string(fmt::join(features, ", "))},
          {"supported", features.empty()
                            ? "  return 1; /* Every processor of this architecture has them. */\n"
                            : fmt::format("  __builtin_cpu_init();\n  return __builtin_cpu_supports(\"{}\");\n",
                                          fmt::join(features, "\") &&\n         __builtin_cpu_supports(\""))}};
}

Fields packingOf(const ExportBundle& bundle, const WeightLayout& layout, Fields fields) {
  if (!bundle.repackable) return {{"pack_declaration", ""}, {"pack_definition", ""}};
  const std::string prefix = exported::prefixOf(bundle);
  fields.insert(
      {{"weight_parameters", exported::weightParametersOf(bundle)}, {"any_weight_missing", ""}, {"packing", ""}});
  for (int buffer = 0; buffer < std::ssize(bundle.plan.buffers); ++buffer) {
    const std::string name = exported::weightNameOf(buffer);
    for (const auto& [form, offset] : layout.formsOf(buffer)) {
      fields["any_weight_missing"] += " || !" + name;
      fields["packing"] += form == WeightLayout::kUnpacked
                               ? fmt::format("  memcpy((char*)weights + {}, {}, {});\n", offset, name,
                                             bundle.plan.buffers[buffer].type.bytes())
                               : fmt::format("  {}_{}_pack({}, (char*)weights + {});\n", prefix,
                                             bundle.plan.kernels[form].name, name, offset);
    }
  }
  return {{"pack_declaration",
           fmt::format("\n/* Makes the weights from your own instead. */\nint {}_pack_weights(void* weights{});\n",
                       prefix, fields["weight_parameters"])},
          {"pack_definition", filled("cpu_pack.c", fields)}};
}

Fields pythonArraysOf(const Plan& plan) {
  Fields fields{{"python_inputs", "\n"}, {"python_outputs", "\n"}};
  for (const auto& [name, port, isOutput] : exported::parametersOf(plan)) {
    fields[isOutput ? "python_outputs" : "python_inputs"] +=
        fmt::format("    (\"{}\", \"{}\", {}),\n", name,
                    nameOf(port.type.dtype == DType::BF16 ? DType::U16 : port.type.dtype), textOf(port.type.shape));
  }
  return fields;
}

/// Each export has a copy under its own name, so that those of different versions link together.
void writeRuntime(OutputFolder& folder, const std::string& prefix) {
  for (const std::string suffix : {".c", ".h"}) {
    std::string text(exported::templates().at("temper_runtime" + suffix));
    boost::replace_all(text, "temper_runtime.h", "runtime.h");
    boost::replace_all(text, "temper_run_steps", prefix + "_run_steps");
    folder.write("src/runtime" + suffix, "/* Made by Temper. You may use this code without conditions. */\n" + text);
  }
}

}  // namespace

void writeExport(ExportBundle bundle, OutputFolder& folder) {
  const Plan& plan = bundle.plan;
  dropIdleExtensions(bundle.device, plan);
  const std::string prefix = exported::prefixOf(bundle);

  Fields fields{{"declarations", ""}, {"kernel_files", ""}};
  std::vector<LoadedKernel> packers;
  std::vector<std::optional<PackedArgument>> packed;
  int64_t scratchBytes = 0;
  for (size_t index = 0; index < plan.kernels.size(); ++index) {
    const auto& [name, kernel, count] = plan.kernels[index];
    const std::string symbols = fmt::format("{}_{}_", prefix, name);
    const KernelObject object = generate(kernel, bundle.schedules[index], bundle.device, symbols);
    const Explanation code = explain(kernel, bundle.schedules[index], bundle.device, symbols);
    folder.write("kernels/" + name + ".o", object.bytes);
    folder.write("kernels/" + name + ".ll", code.source);
    folder.write("kernels/" + name + ".s", code.assembly);
    packers.push_back(object.footprint.packed ? loadPacker(generatePacker(kernel, object.footprint)) : LoadedKernel());
    packed.push_back(object.footprint.packed);
    scratchBytes = std::max(scratchBytes, object.footprint.scratchBytes);
    fields["kernel_files"] += fmt::format("\n  kernels/{}.o", name);
    fields["declarations"] += fmt::format("Kernel {}{};\n", symbols, kRunSymbol);
    if (bundle.repackable && packed.back())
      fields["declarations"] += fmt::format("void {}{}(const void* weight, void* packed);\n", symbols, kPackSymbol);
  }

  const WeightLayout layout(plan, packed, Footprint::kAlignment, exported::kTagBytes);
  fields.insert(
      {{"scratch_bytes", fmt::to_string(scratchBytes)}, {"counter_bytes", fmt::to_string(Footprint::kCounterBytes)}});
  const std::string tag = exported::writeWeights(folder, bundle, layout, [&](int kernel, const Tensor& weight) {
    Tensor result({DType::U8, {packed[kernel]->bytes}});
    packers[kernel].pack(weight.bytes().data(), result.bytes().data());
    return result;
  });
  fields.merge(exported::interfaceOf(bundle, layout, tag));
  fields["python_flat"] = bundle.repackable ? "True" : "False";
  fields.merge(requirementsOf(bundle.device));
  fields.merge(packingOf(bundle, layout, fields));
  fields.merge(pythonArraysOf(bundle.ports()));
  fields["python_calls"] = filled(exported::addCalls(fields, bundle, "cpu") + "example.py", fields);
  folder.write("include/" + prefix + ".h", filled("cpu_header.h", fields));
  folder.write("src/model.c", filled("cpu_model.c", fields));
  folder.write("samples.h", filled("samples.h", fields));
  for (const std::string name : {"example.c", "example.py", "CMakeLists.txt", "README.md"})
    folder.write(name, filled("cpu_" + name, fields));
  writeRuntime(folder, prefix);
  exported::writeSamples(folder, bundle);
}

}  // namespace temper::cpu
