#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace temper::jobs {

/// A figure or a word in a Sentence, which each front end writes in its own way.
struct Quantity {
  /// A Phrase is English that the window translates. A Name is a user's text, or an engine's message.
  enum class Unit : uint8_t { Milliseconds, Bytes, Share, Count, Number, Phrase, Name };

  Unit unit = Unit::Number;
  double value = 0;
  std::string text;
};

struct Sentence {
  enum class Kind : uint8_t {
    MemoryBound,
    ComputeBound,
    ArraysBound,
    VectorBound,
    TransferBound,
    ShortCalls,
    LaunchStall,
    Overflow,
    IdleThreads,
    RaggedRows,
    RaggedColumns,
    Unfused,
    SlowPin,
    VectorStall,
    LoadStall,
    StoreStall,
    SyncStall,
    IdleCores,
    FewTasks,
    SmallTiles,
    Unexplained,
  };

  Kind kind = Kind::Unexplained;
  std::vector<Quantity> quantities;
};

/// For each kind, the English with %1, %2 and so on for the quantities. translations/engine_*.ts has the others.
std::span<const char* const> sentencePatterns();

/// `translate` gives a pattern in the reader's language.
std::string textOf(
    const Sentence& sentence, const std::function<std::string(const Quantity&)>& write,
    const std::function<std::string(const char*)>& translate = [](const char* text) { return text; });

}  // namespace temper::jobs
