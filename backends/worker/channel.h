#pragma once

#include <nlohmann/json.hpp>
#include <optional>

#include "core/graph/tensor.h"
#include "core/support/error.h"

/// How Temper and a worker talk. docs/worker.md lists the messages.
namespace temper::worker {

/// Rises with any change that an older peer would misread.
constexpr int kProtocol = 1;

/// A line of JSON, and the tensors whose bytes follow it. The line names each tensor by its hash.
struct Message {
  nlohmann::json fields;
  std::vector<Tensor> tensors;
};

/// The other side sent something that is not a message.
class ProtocolError : public RunError {
public:
  using RunError::RunError;
};

/// Bytes in both directions.
class Stream {
public:
  virtual ~Stream() = default;
  /// Both wait until they can move at least one byte, and give how many they moved. 0 means that the peer has gone.
  virtual size_t read(std::span<std::byte> bytes) = 0;
  virtual size_t write(std::span<const std::byte> bytes) = 0;
};

class Channel {
public:
  explicit Channel(Stream& stream) : stream_(stream) {}

  /// False if the peer has gone.
  bool send(Message message);
  /// Nothing if the peer has gone. Throws ProtocolError, after which the next line can still be read.
  std::optional<Message> receive();

private:
  bool writeAll(std::span<const std::byte> bytes);
  bool readAll(std::span<std::byte> bytes);
  std::optional<std::string> readLine();

  Stream& stream_;
  std::string unread_;
};

}  // namespace temper::worker
