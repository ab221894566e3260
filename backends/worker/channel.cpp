#include "backends/worker/channel.h"

#include <algorithm>

#include "core/import/json_file.h"
#include "core/kernel/json.h"
#include "core/support/digest.h"
#include "core/support/free_memory.h"
#include "core/tuning/json.h"

namespace temper::worker {
namespace {

constexpr size_t kMaxLineBytes = size_t{1} << 27;
constexpr size_t kChunkBytes = size_t{1} << 16;
constexpr size_t kQuotedBytes = 80;

}  // namespace

bool Channel::send(Message message) {
  for (const Tensor& tensor : message.tensors) {
    message.fields["blobs"].push_back({{"type", tensor.type()}, {"hash", digestOf(tensor.bytes())}});
  }
  const std::string line = dumpJson(message.fields) + '\n';
  // srun passes output on in lines.
  return writeAll(std::as_bytes(std::span(line))) &&
         std::ranges::all_of(message.tensors, [this](const Tensor& tensor) { return writeAll(tensor.bytes()); }) &&
         (message.tensors.empty() || writeAll(std::as_bytes(std::span(line)).last(1)));
}

std::optional<Message> Channel::receive() {
  std::optional<std::string> line = readLine();
  while (line && line->empty()) line = readLine();
  if (!line) return std::nullopt;
  Message message;
  message.fields = nlohmann::json::parse(*line, nullptr, false);
  if (!message.fields.is_object()) throw ProtocolError("\"{}\" is not a message", line->substr(0, kQuotedBytes));
  try {
    checkDepth(message.fields);
    for (const nlohmann::json& blob : message.fields.value("blobs", nlohmann::json::array())) {
      const auto type = blob.at("type").get<TensorType>();
      requireFreeMemory(static_cast<double>(type.bytes()), "a tensor that is being sent");
      const Tensor& tensor = message.tensors.emplace_back(type);
      if (!readAll(tensor.bytes())) return std::nullopt;
      if (digestOf(tensor.bytes()) != blob.at("hash").get<std::string>()) {
        throw ProtocolError("a tensor of {} does not match its hash", textOf(type));
      }
    }
  } catch (const nlohmann::json::exception& error) {
    throw ProtocolError("a tensor is not described properly: {}", error.what());
  } catch (const InputError& error) {
    throw ProtocolError("{}", error.what());
  }
  return message;
}

bool Channel::writeAll(std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const size_t written = stream_.write(bytes);
    if (written == 0) return false;
    bytes = bytes.subspan(written);
  }
  return true;
}

bool Channel::readAll(std::span<std::byte> bytes) {
  size_t done = unread_.copy(reinterpret_cast<char*>(bytes.data()), bytes.size());
  unread_.erase(0, done);
  while (done < bytes.size()) {
    const size_t count = stream_.read(bytes.subspan(done));
    if (count == 0) return false;
    done += count;
  }
  return true;
}

std::optional<std::string> Channel::readLine() {
  size_t end = unread_.find('\n');
  while (end == std::string::npos) {
    const size_t known = unread_.size();
    if (known > kMaxLineBytes) throw RunError("a worker's message is longer than {} MB", kMaxLineBytes >> 20);
    unread_.resize(known + kChunkBytes);
    unread_.resize(known + stream_.read(std::as_writable_bytes(std::span(unread_)).subspan(known)));
    if (unread_.size() == known) return std::nullopt;
    end = unread_.find('\n', known);
  }
  std::string line = unread_.substr(0, end);
  unread_.erase(0, end + 1);
  return line;
}

}  // namespace temper::worker
