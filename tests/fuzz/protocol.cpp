// Both directions of the worker protocol, one message at a time.
#include "backends/targets.h"
#include "backends/worker/response_checks.h"
#include "core/import/workload.h"
#include "core/kernel/check.h"
#include "core/kernel/json.h"
#include "core/kernel/text.h"
#include "core/tuning/json.h"
#include "core/tuning/statistics.h"
#include "tests/fuzz/parsers.h"

namespace temper::test {
namespace {

using nlohmann::json;
using worker::Message;

constexpr int64_t kMostElements = 1 << 12;

class Bytes final : public worker::Stream {
public:
  explicit Bytes(std::string_view held = {}) : text(held) {}

  size_t read(std::span<std::byte> into) override {
    const size_t count = text.copy(reinterpret_cast<char*>(into.data()), into.size());
    text.erase(0, count);
    return count;
  }

  size_t write(std::span<const std::byte> from) override {
    text.append(reinterpret_cast<const char*>(from.data()), from.size());
    return from.size();
  }

  std::string text;
};

std::vector<std::string> sent(const std::vector<Message>& messages) {
  std::vector<std::string> texts;
  for (const Message& message : messages) {
    Bytes bytes;
    worker::Channel(bytes).send(message);
    texts.push_back(bytes.text);
  }
  return texts;
}

Message received(std::string_view text) {
  Bytes bytes(text);
  std::optional<Message> message = worker::Channel(bytes).receive();
  if (!message) throw InputError("it is cut short");
  return *message;
}

void exercise(const Kernel& kernel) {
  canonicalText(kernel);
  const auto isSmall = [](const Argument& argument) { return argument.type.count() <= kMostElements; };
  if (countOf(extentsOf(kernel)) > kMostElements || !std::ranges::all_of(kernel.arguments, isSmall)) return;
  flopsOf(kernel);
  bytesOf(kernel);
  if (kernel.family != Family::Fallback) KernelCheck(kernel, 1).poison();
}

const Plan& smallPlan() {
  static const Plan plan = loadModel({"softmax:rows=2,cols=3"}).plan;
  return plan;
}

/// What Temper does with an answer that has passed. None of it may throw anything but ProtocolError.
void use(const std::string& op, const Message& answer) {
  const json& fields = answer.fields;
  fields.at("rss_bytes").get<int64_t>();
  fields.value("device_bytes", int64_t{0});
  for (const char* name : {"error", "refused"}) {
    if (fields.contains(name)) throw RunError("{}", fields[name].get<std::string>());
  }
  if (op == "open") fields.at("device").get<Device>();
  if (op == "measure") ensure(msOf(fields.at("outcome").get<Outcome>()).value_or(0) >= 0, "a time is not negative");
  if (op == "library") maybeIn<Outcome>(fields, "outcome");
  if (op == "roofline") maybeIn<Roofline>(fields, "roofline");
  if (op == "memory") fields.at("available_bytes").get<int64_t>();
  if (op == "start_up") maybeIn<double>(fields, "aot_ms");
  if (op == "outputs") worker::checkOutputs(answer.tensors, smallPlan().outputs);
  if (op != "run") return;
  const Trace trace = worker::traceIn(fields, smallPlan(),
                                      fields["trace"].contains("simulation") ? Timing::Simulated : Timing::Measured);
  kernelTimesMs(smallPlan(), trace);
  msOf(trace);
}

}  // namespace

Parser requestParser() {
  const auto read = [](std::string_view bytes) {
    const json fields = received(bytes).fields;
    try {
      if (fields.contains("kernel")) exercise(fields["kernel"].get<Kernel>());
      if (fields.contains("anchor")) textOf(fields["anchor"].get<Schedule>());
      if (const auto seeded = maybeIn<SeededTensor>(fields, "seeded"); seeded && seeded->type.count() <= kMostElements)
        materialise(*seeded);
      const Plan plan = maybeIn<Plan>(fields, "plan").value_or(Plan());
      for (const PlannedKernel& planned : plan.kernels) exercise(planned.kernel);
      for (const Step& step : plan.steps)
        ensure(!plan.kernels.at(step.kernel).kernel.arguments.empty(), "a step has a result");
    } catch (const json::exception& error) {
      throw InputError("{}", error.what());  // As the worker answers it.
    }
  };
  return {"requests", read, [] {
            const SeededTensor seeded{.type = {DType::BF16, {2, 3}}, .seed = 1};
            std::vector<Message> requests{{{{"op", "load"}, {"plan", smallPlan()}}},
                                          {{{"op", "weight"}, {"seeded", seeded}}},
                                          {{{"op", "inputs"}}, {materialise(seeded)}}};
            for (const char* precision : {"fp32", "int8"}) {
              for (const PlannedKernel& planned :
                   loadModel({"encoder:seq=3,hidden=4,heads=2,ffn=4"}, {}, precision).plan.kernels)
                requests.push_back({{{"op", "prepare"}, {"kernel", planned.kernel}, {"anchor", {{"tile_m", 2}}}}});
            }
            return sent(requests);
          }};
}

Parser answerParser() {
  const auto read = [](std::string_view bytes) {
    const Message answer = received(bytes);
    // No real answer names its request.
    const std::string op =
        answer.fields.contains("to") && answer.fields["to"].is_string() ? answer.fields["to"].get<std::string>() : "";
    worker::checkResponse(op, answer.fields);
    use(op, answer);
  };
  return {"answers", read, [] {
            const std::unique_ptr<Target> target = makeTarget("npu:edge");
            const Device device = target->localDevice(0);
            const std::vector schedules{target->space(smallPlan().kernels.at(0).kernel, device).defaults};
            const std::vector<std::string> precisions{"fp32"};
            std::vector<Message> answers{
                {{{"to", "open"}, {"device", device}, {"generator_version", 1}, {"lookahead", 2}, {"idle_cores", 1}}},
                {{{"to", "measure"}, {"outcome", Outcome(Timed{.ms = 0.5, .samplesMs = {0.5, 0.6}, .anchorMs = {1}})}}},
                {{{"to", "library"}, {"outcome", Outcome(Failed{Failed::Kind::WrongResult, "element 1"})}}},
                {{{"to", "roofline"}, {"roofline", *target->roofline(precisions, device)}, {"library", "x"}}},
                {{{"to", "memory"}, {"available_bytes", 1000}}},
                {{{"to", "start_up"}, {"jit_ms", 1.5}, {"aot_ms", 0.5}}},
                {{{"to", "run"}, {"trace", target->load(smallPlan(), schedules, device)->run()}}},
                {{{"to", "run"}, {"trace", Trace{.durationNs = 9, .events = {{0, 1, 2, 7}}}}}},
                {{{"to", "outputs"}}, {Tensor(smallPlan().outputs.at(0).type)}}};
            for (Message& answer : answers)
              answer.fields.update({{"rss_bytes", 1}, {"peak_rss_bytes", 2}, {"device_bytes", 0}});
            return sent(answers);
          }};
}

}  // namespace temper::test
