#include "backends/cpu/reference/onednn.h"

#include <omp.h>

#include <algorithm>
#include <oneapi/dnnl/dnnl.hpp>

#include "backends/cpu/isa.h"
#include "backends/cpu/memory.h"
#include "backends/cpu/operands.h"
#include "backends/cpu/reference/team.h"
#include "core/support/stopwatch.h"

namespace temper::cpu {
namespace {

using Description = dnnl::memory::desc;
using Tag = dnnl::memory::format_tag;
using Type = dnnl::memory::data_type;

std::optional<Type> typeFor(DType dtype) {
  switch (dtype) {
    case DType::F32: return Type::f32;
    case DType::F16: return Type::f16;
    case DType::BF16: return Type::bf16;
    case DType::I8: return Type::s8;
    case DType::U8: return Type::u8;
    case DType::I32: return Type::s32;
    default: return std::nullopt;
  }
}

/// oneDNN takes one limit for the life of a process. Says whether that is this device's.
bool limitTo(const Device& device) {
  dnnl::cpu_isa wanted = dnnl::cpu_isa::all;
#if defined(__x86_64__)
  if (device.isa == "avx2") wanted = has(device, kByteDot) ? dnnl::cpu_isa::avx2_vnni : dnnl::cpu_isa::avx2;
  if (device.isa == "portable") wanted = dnnl::cpu_isa::sse41;
#endif
  static const dnnl::cpu_isa kLimit = wanted;
  static const bool kAccepted = kLimit == dnnl::cpu_isa::all || dnnl::set_max_cpu_isa(kLimit) == dnnl::status::success;
  return kAccepted && kLimit == wanted;
}

Description describe(int64_t batch, int64_t rows, int64_t columns, Type type, bool anyLayout = false) {
  if (batch == 1) return {{rows, columns}, type, anyLayout ? Tag::any : Tag::ab};
  return {{batch, rows, columns}, type, anyLayout ? Tag::any : Tag::abc};
}

/// An operand in huge pages, as a generated kernel's weights are.
struct Operand {
  Operand(const Description& description, const dnnl::engine& engine)
      : pages(static_cast<int64_t>(description.get_size())), memory(description, engine, pages.data()) {}

  /// The values do not change the time, so one block of them is repeated.
  void fill(DType dtype) const {
    constexpr int64_t kBlock = 4099;
    const double largest = isFloat(dtype) ? 1 : INT8_MAX;
    const Tensor block = materialise(SeededTensor{{dtype, {kBlock}}, 1, dtype == DType::U8 ? 0 : -largest, largest});
    for (std::span<std::byte> rest = pages.bytes(); !rest.empty();) {
      const size_t size = std::min(rest.size(), block.bytes().size());
      std::ranges::copy(block.bytes().first(size), rest.begin());
      rest = rest.subspan(size);
    }
  }

  Pages pages;
  dnnl::memory memory;
};

class OneDnnRunner : public KernelRunner {
public:
  OneDnnRunner(const Kernel& kernel, const dnnl::matmul::primitive_desc& chosen, const Description& plainRight,
               int threads)
      : threads_(threads),
        engine_(chosen.get_engine()),
        stream_(engine_),
        matmul_(chosen),
        left_(chosen.src_desc(), engine_),
        right_(chosen.weights_desc(), engine_),
        result_(chosen.dst_desc(), engine_),
        arguments_{{DNNL_ARG_SRC, left_.memory}, {DNNL_ARG_WEIGHTS, right_.memory}, {DNNL_ARG_DST, result_.memory}} {
    const Term& left = factorOf(kernel, Role::Inner, 0);
    const Term& right = factorOf(kernel, Role::Inner, 1);
    left_.fill(left.type);
    Operand plain(plainRight, engine_);
    plain.fill(right.type);
    dnnl::reorder(plain.memory, right_.memory).execute(stream_, plain.memory, right_.memory);
    stream_.wait();
    if (kernel.arguments[left.argument].constant) weights_.push_back(left_.pages.bytes());
    if (kernel.arguments[right.argument].constant) weights_.push_back(right_.pages.bytes());
  }

  double run() override {
    std::ranges::for_each(weights_, evict);
    // A generated kernel's time starts once its threads are awake, too.
    timeOnTeam(threads_, [](int /*thread*/, int /*threads*/) {});
    const Stopwatch clock;
    matmul_.execute(stream_, arguments_);
    stream_.wait();
    return clock.seconds() * 1e3;
  }

  /// After a run.
  MatMulOperands operands(const Kernel& kernel) {
    const auto [batch, rows, columns, depth] = matMulShapeOf(kernel);
    const auto dense = [&](Operand& operand, DType dtype, int64_t height, int64_t width) {
      Tensor tensor({dtype, {batch, height, width}});
      dnnl::memory plain(describe(batch, height, width, typeFor(dtype).value()), engine_, tensor.bytes().data());
      dnnl::reorder(operand.memory, plain).execute(stream_, operand.memory, plain);
      stream_.wait();
      return tensor;
    };
    return {dense(left_, factorOf(kernel, Role::Inner, 0).type, rows, depth),
            dense(right_, factorOf(kernel, Role::Inner, 1).type, depth, columns),
            dense(result_, kernel.terms[matMulOver(kernel, Role::Inner)].type, rows, columns)};
  }

private:
  int threads_;
  dnnl::engine engine_;
  dnnl::stream stream_;
  dnnl::matmul matmul_;
  Operand left_;
  Operand right_;
  Operand result_;
  std::unordered_map<int, dnnl::memory> arguments_;
  std::vector<std::span<std::byte>> weights_;
};

}  // namespace

MatMulShape matMulShapeOf(const Kernel& kernel) {
  MatMulShape shape{.rows = extentOf(kernel, Role::Row),
                    .columns = extentOf(kernel, Role::Column),
                    .depth = extentOf(kernel, Role::Inner)};
  const AxisSet ofRight = axesOf(factorOf(kernel, Role::Inner, 1).layout);
  for (size_t axis = 0; axis < kernel.axes.size(); ++axis) {
    if (kernel.axes[axis].role == Role::Batch) (ofRight[axis] ? shape.batch : shape.rows) *= kernel.axes[axis].extent;
  }
  return shape;
}

std::string oneDnnName() {
  const dnnl::version_t* version = dnnl::version();
  return fmt::format("oneDNN {}.{}.{}", version->major, version->minor, version->patch);
}

std::unique_ptr<KernelRunner> makeOneDnnRunner(const Kernel& kernel, const Device& device) {
  if (kernel.family != Family::Contraction || hasUsualExtents(kernel) || blockWeightsOf(kernel) || !limitTo(device))
    return nullptr;
  const Term& right = factorOf(kernel, Role::Inner, 1);
  const std::optional<Type> leftType = typeFor(factorOf(kernel, Role::Inner, 0).type);
  const std::optional<Type> rightType = typeFor(right.type);
  const std::optional<Type> sumType = typeFor(kernel.terms[matMulOver(kernel, Role::Inner)].type);
  if (!leftType || !rightType || !sumType) return nullptr;

  omp_set_num_threads(device.threads);
  const auto [batch, rows, columns, depth] = matMulShapeOf(kernel);
  const dnnl::engine engine(dnnl::engine::kind::cpu, 0);
  const Description left = describe(batch, rows, depth, *leftType);
  const Description preferred = describe(batch, depth, columns, *rightType, kernel.arguments[right.argument].constant);
  const Description result = describe(batch, rows, columns, *sumType);
  dnnl::matmul::primitive_desc chosen;
  try {
    chosen = {{left, preferred, result}, engine};
  } catch (const dnnl::error&) {
    return nullptr;  // It has no matmul of these types.
  }
  if (std::string_view(chosen.impl_info_str()).starts_with("ref")) return nullptr;
  return std::make_unique<OneDnnRunner>(kernel, chosen, describe(batch, depth, columns, *rightType), device.threads);
}

std::optional<MatMulOperands> oneDnnOperandsOf(const Kernel& kernel, const Device& device) {
  const std::unique_ptr<KernelRunner> runner = makeOneDnnRunner(kernel, device);
  if (!runner) return std::nullopt;
  runner->run();
  return static_cast<OneDnnRunner&>(*runner).operands(kernel);
}

}  // namespace temper::cpu
