#include "backends/worker/response_checks.h"

#include <algorithm>

#include "core/tuning/json.h"

namespace temper::worker {
namespace {

using nlohmann::json;

/// Of bytes, cycles or nanoseconds. A hundred of them can be added without overflow.
constexpr double kLargestAmount = 0x1p56;
constexpr double kLargestCount = 1 << 16;

void require(bool holds, std::string_view what) {
  if (!holds) throw ProtocolError("its \"{}\" makes no sense", what);
}

bool isAmount(double value, double most = kLargestAmount) { return value >= 0 && value <= most; }

/// Whether the value, or all that it holds, is such a number.
bool allAmounts(const json& value, double most) {
  if (!value.is_structured()) return value.is_number() && isAmount(value.get<double>(), most);
  return std::all_of(value.begin(), value.end(), [most](const json& each) { return allAmounts(each, most); });
}

void requireAmounts(const json& fields, const char* name, double most = kLargestAmount) {
  require(fields.contains(name) && allAmounts(fields[name], most), name);
}

void requireAmount(const json& fields, const char* name, double most = kLargestAmount) {
  require(fields.contains(name) && fields[name].is_number() && allAmounts(fields[name], most), name);
}

void requireText(const json& fields, const char* name) {
  require(fields.contains(name) && fields[name].is_string(), name);
}

bool has(const json& fields, const char* name) { return fields.contains(name) && !fields[name].is_null(); }

void checkOpening(const json& fields) {
  requireAmount(fields.at("device"), "threads", kLargestCount);
  requireAmounts(fields["device"], "limits");
  fields["device"].get<Device>();
  requireAmount(fields, "generator_version", kLargestCount);
  for (const char* name : {"lookahead", "idle_cores"}) {
    if (fields.contains(name)) requireAmount(fields, name, kLargestCount);
  }
}

void checkOutcome(const json& outcome) {
  if (!std::holds_alternative<Timed>(outcome.get<Outcome>())) return;
  for (const char* name : {"ms", "samples_ms", "anchor_ms"}) requireAmounts(outcome, name);
}

void checkRoofline(const json& fields) {
  requireText(fields, "library");
  if (!has(fields, "roofline")) return;
  require(allAmounts(fields["roofline"], std::numeric_limits<float>::max()), "roofline");
  requireAmount(fields["roofline"], "cache_bytes");
  require(fields["roofline"].get<Roofline>().bytesPerSecond > 0, "bytes_per_second");
}

void checkTrace(const json& trace) {
  for (const char* name : {"duration_ns", "events"}) requireAmounts(trace, name);
  if (!has(trace, "simulation")) return;
  for (const char* name : {"mhz", "scratchpad_bytes", "kernels", "occupancy"})
    requireAmounts(trace["simulation"], name);
}

void checkFields(std::string_view op, const json& fields) {
  for (const char* name : {"rss_bytes", "peak_rss_bytes"}) requireAmount(fields, name);
  if (fields.contains("device_bytes")) requireAmount(fields, "device_bytes");
  if (fields.value("fault", false) || fields.contains("error")) requireText(fields, "error");
  if (fields.contains("refused")) requireText(fields, "refused");
  if (fields.contains("refused") || fields.contains("error")) return;

  if (op == "open") checkOpening(fields);
  if (op == "check" || op == "measure" || (op == "library" && has(fields, "outcome")))
    checkOutcome(fields.at("outcome"));
  if (op == "roofline") checkRoofline(fields);
  if (op == "memory") requireAmount(fields, "available_bytes", 0x1p63);
  if (op == "start_up") requireAmount(fields, "jit_ms");
  if (op == "start_up" && has(fields, "aot_ms")) requireAmount(fields, "aot_ms");
  if (op == "inputs" || (op == "load" && fields.contains("bytes"))) requireAmount(fields, "bytes");
  if (op == "run") checkTrace(fields.at("trace"));
  if (op == "run" && fields.contains("waited_ms")) requireAmount(fields, "waited_ms");
}

template <typename Read>
auto readOrRefuse(const Read& read) {
  try {
    return read();
  } catch (const json::exception& error) {
    throw ProtocolError("it lacks a field, or has one of the wrong type ({})", error.what());
  } catch (const InputError& error) {
    throw ProtocolError("{}", error.what());
  }
}

}  // namespace

void checkResponse(std::string_view op, const json& fields) {
  if (!fields.contains("peak_rss_bytes")) throw ProtocolError("it is not an answer");
  readOrRefuse([&] { checkFields(op, fields); });
}

Trace traceIn(const json& fields, const Plan& plan, Timing timing) {
  Trace trace = readOrRefuse([&] { return fields.at("trace").get<Trace>(); });
  trace.waitedMs = fields.value("waited_ms", 0.0);
  const std::optional<Simulation>& simulation = trace.simulation;
  require(simulation.has_value() == (timing == Timing::Simulated), "simulation");
  require(!simulation || (simulation->mhz > 0 && simulation->kernels.size() == plan.kernels.size()), "simulation");
  const double tracks = simulation ? static_cast<double>(simulation->tracks.size()) : kLargestCount;
  for (const TraceEvent& event : trace.events) {
    require(event.step >= 0 && event.step < std::ssize(plan.steps) && isAmount(event.track, tracks - 1), "events");
  }
  return trace;
}

void checkOutputs(std::span<const Tensor> outputs, std::span<const Port> ports) {
  require(std::ranges::equal(outputs, ports, {}, &Tensor::type, &Port::type), "blobs");
}

double msIn(const json& fields) {
  requireAmount(fields, "ms");
  return fields["ms"];
}

std::vector<int64_t> tokensIn(const json& fields, int64_t most, int64_t vocabulary) {
  requireAmounts(fields, "ids", static_cast<double>(vocabulary - 1));
  const json& ids = fields["ids"];
  require(ids.is_array() && !ids.empty() && std::ssize(ids) <= most &&
              std::all_of(ids.begin(), ids.end(), std::mem_fn(&json::is_number_integer)),
          "ids");
  return ids;
}

}  // namespace temper::worker
