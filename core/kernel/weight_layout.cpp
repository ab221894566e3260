#include "core/kernel/weight_layout.h"

namespace temper {

WeightLayout::WeightLayout(const Plan& plan, std::vector<std::optional<PackedArgument>> packed, int64_t alignment,
                           int64_t start)
    : packed_(std::move(packed)), forms_(plan.buffers.size()), bytes_(start) {
  std::map<std::string, int> firstAlike;
  for (int kernel = 0; const std::optional<PackedArgument>& own : packed_) {
    packers_.push_back(own && !own->shared.empty() ? firstAlike.emplace(own->shared, kernel).first->second : kernel);
    ++kernel;
  }
  const auto place = [&](int buffer, int form) {
    if (!plan.buffers[buffer].constant || !forms_[buffer].emplace(form, bytes_).second) return;
    bytes_ += roundUp(form == kUnpacked ? plan.buffers[buffer].type.bytes() : packed_[form]->bytes, alignment);
  };
  for (const Step& step : plan.steps) {
    for (int argument = 0; argument < std::ssize(step.buffers); ++argument)
      place(step.buffers[argument], formOf(step, argument));
  }
  for (const Port& port : plan.outputs) place(port.buffer, kUnpacked);
}

int WeightLayout::formOf(const Step& step, int argument) const {
  const std::optional<PackedArgument>& packed = packed_[step.kernel];
  return packed && packed->argument == argument ? packers_[step.kernel] : kUnpacked;
}

}  // namespace temper
