#include "backends/cpu/codegen/generate.h"

#include <fmt/ranges.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Verifier.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/TargetParser/Host.h>

#include <mutex>

#include "backends/cpu/codegen/families.h"
#include "backends/cpu/codegen/packing.h"
#include "core/support/error.h"

namespace temper::cpu {
namespace {

std::string featuresOf(const Device& device) {
  std::vector<std::string_view> features;
  if (has(device, kBfloatDot)) features.emplace_back("+avx512bf16");
  if (has(device, kByteDot))
    features.emplace_back(device.isa == "avx512" ? "+avx512vnni" : device.isa == "neon" ? "+dotprod" : "+avxvnni");
  return fmt::to_string(fmt::join(features, ","));
}

std::unique_ptr<llvm::TargetMachine> machineFor(const InstructionSet& isa, const Device& device) {
  static std::once_flag once;
  std::call_once(once, [] {
    for (const auto initialise :
         {LLVMInitializeX86TargetInfo, LLVMInitializeX86Target, LLVMInitializeX86TargetMC, LLVMInitializeX86AsmPrinter,
          LLVMInitializeAArch64TargetInfo, LLVMInitializeAArch64Target, LLVMInitializeAArch64TargetMC,
          LLVMInitializeAArch64AsmPrinter}) {
      initialise();
    }
  });
  const std::string triple = isa.triple.empty() ? llvm::sys::getProcessTriple() : llvm::Triple::normalize(isa.triple);
  std::string problem;
  const llvm::Target* target = llvm::TargetRegistry::lookupTarget(triple, problem);
  if (!target) throw RunError("LLVM cannot generate code for {}: {}", triple, problem);
  llvm::TargetOptions options;
  options.AllowFPOpFusion = llvm::FPOpFusion::Fast;
  options.LoopAlignment = 32;
  return std::unique_ptr<llvm::TargetMachine>(
      target->createTargetMachine(triple, isa.cpu, featuresOf(device), options, llvm::Reloc::PIC_));
}

Footprint emitKernel(Ir& ir, const Kernel& kernel, const Schedule& schedule) {
  Footprint footprint;
  const auto emitShare = [&](const Values& parameters) {
    Frame frame(ir, kernel, parameters, footprint);
    switch (kernel.family) {
      case Family::Contraction:
        if (blockWeightsOf(kernel)) return emitBlockMatMul(ir, frame, kernel, BlockKnobs(schedule));
        return emitContraction(ir, frame, kernel, ContractionKnobs(schedule), footprint);
      case Family::Attention: return emitAttention(ir, frame, kernel, AttentionKnobs(schedule));
      case Family::RowReduce: return emitRowReduce(ir, frame, kernel, StreamKnobs(schedule));
      case Family::Map: return emitMap(ir, frame, kernel, StreamKnobs(schedule));
      case Family::Fallback: bug("a fallback has no code");
    }
  };
  ir.define(
      kRunSymbol, {ir.getPtrTy(), ir.getPtrTy(), ir.getInt64Ty(), ir.getInt64Ty()}, true, [&](const Values& given) {
        if (!runsOnOneThread(schedule)) return emitShare(given);
        // The workspace is still laid out for all the threads.
        ir.when(ir.CreateIsNull(given[2]), [&] {
          const Pointer own = ir.pointer(given[1], DType::U8) + (ir.index(given[3]) - 1) * Footprint::kCounterBytes;
          emitShare({given[0], own.value, ir.getInt64(0), ir.getInt64(1)});
        });
      });
  return footprint;
}

/// Also writes the IR, if there is a place for it.
KernelObject compile(llvm::function_ref<Footprint(Ir&)> emit, const Device& device, const std::string& prefix,
                     llvm::CodeGenFileType form, std::string* source) {
  const InstructionSet& isa = instructionSetNamed(device.isa);
  const std::unique_ptr<llvm::TargetMachine> machine = machineFor(isa, device);
  llvm::LLVMContext context;
  llvm::Module module("kernel", context);
  module.setTargetTriple(machine->getTargetTriple().str());
  module.setDataLayout(machine->createDataLayout());
  Ir ir(module, device);
  const Footprint footprint = emit(ir);
  for (const char* symbol : {kRunSymbol, kPackSymbol}) {
    if (llvm::Function* function = module.getFunction(symbol)) function->setName(prefix + symbol);
  }

  std::string problems;
  llvm::raw_string_ostream report(problems);
  if (llvm::verifyModule(module, &report)) throw RunError("the generated code is not valid: {}", problems);
  if (source) llvm::raw_string_ostream(*source) << module;
  llvm::SmallString<0> object;
  llvm::raw_svector_ostream stream(object);
  llvm::legacy::PassManager passes;
  if (machine->addPassesToEmitFile(passes, stream, nullptr, form)) {
    throw RunError("LLVM cannot write object files for {}", isa.name);
  }
  passes.run(module);
  return {std::string(object), footprint};
}

}  // namespace

KernelObject generate(const Kernel& kernel, const Schedule& schedule, const Device& device, const std::string& prefix) {
  return compile([&](Ir& ir) { return emitKernel(ir, kernel, schedule); }, device, prefix,
                 llvm::CodeGenFileType::ObjectFile, nullptr);
}

KernelObject generatePacker(const Kernel& kernel, const Footprint& footprint) {
  const auto emit = [&](Ir& ir) {
    emitPack(ir, kernel, footprint.panels);
    return footprint;
  };
  return compile(emit, hostDevice({}, 1), "", llvm::CodeGenFileType::ObjectFile, nullptr);
}

Explanation explain(const Kernel& kernel, const Schedule& schedule, const Device& device, const std::string& prefix) {
  Explanation explanation{.language = Explanation::Language::Llvm};
  explanation.assembly = compile([&](Ir& ir) { return emitKernel(ir, kernel, schedule); }, device, prefix,
                                 llvm::CodeGenFileType::AssemblyFile, &explanation.source)
                             .bytes;
  explanation.wholeSource = explanation.source;
  return explanation;
}

}  // namespace temper::cpu
