#include "core/tuning/target.h"

namespace temper {

void checkInputs(const Plan& plan, std::span<const Tensor> inputs) {
  ensure(inputs.size() == plan.inputs.size(), "one tensor is needed for each input");
  for (size_t i = 0; i < inputs.size(); ++i) {
    const Port& port = plan.inputs[i];
    if (inputs[i].type() != port.type) {
      throw InputError("input \"{}\" must be {}, but is {}", port.name, textOf(port.type), textOf(inputs[i].type()));
    }
  }
}

}  // namespace temper
