#pragma once

#include <filesystem>
#include <functional>
#include <ostream>
#include <stop_token>
#include <string>
#include <vector>

/// Files for the user, which appear whole or not at all. Everything here throws InputError for a place that is taken or
/// unusable, and RunError if writing fails.
namespace temper {

enum class Existing : uint8_t { Refuse, Replace };

/// Which of the files that are in the way may be replaced.
struct Overwrite {
  Overwrite(Existing existing, std::vector<std::filesystem::path> inputs = {})
      : existing(existing), inputs(std::move(inputs)) {}

  Existing existing;
  /// What the work reads, which stays whatever `existing` says. A folder stands for the files in it.
  std::vector<std::filesystem::path> inputs;
};

/// Whether writing there would replace one of `inputs`, by whatever path or link.
bool replacesInput(const std::filesystem::path& path, const std::vector<std::filesystem::path>& inputs);

/// Files that are written in a hidden place, and moved into a folder together. Other files there stay as they are.
class OutputFolder {
public:
  /// The folder is made, if need be, only by `commit`. Writing throws Interrupted once `stop` is requested.
  OutputFolder(const std::filesystem::path& folder, Overwrite overwrite, std::stop_token stop = {});
  OutputFolder(const OutputFolder&) = delete;
  OutputFolder& operator=(const OutputFolder&) = delete;
  ~OutputFolder();

  /// Throws now if that file could not be written later. A name is ours, and may begin with folders.
  void check(const std::filesystem::path& name) const;
  void write(const std::filesystem::path& name, std::string_view bytes);
  void stream(const std::filesystem::path& name, const std::function<void(std::ostream&)>& contents);

  /// Gives the paths of the files. If it fails, what it replaced is put back.
  std::vector<std::filesystem::path> commit();

private:
  std::filesystem::path folder_;
  Overwrite overwrite_;
  std::stop_token stop_;
  std::filesystem::path hidden_;
  std::vector<std::filesystem::path> names_;
};

/// Throws as writeOutputFile would, and leaves nothing.
void checkOutputFile(const std::filesystem::path& path, const Overwrite& overwrite);
void writeOutputFile(const std::filesystem::path& path, std::string_view bytes, const Overwrite& overwrite);
/// For contents that are too large to hold as text.
void writeOutputFile(const std::filesystem::path& path, const std::function<void(std::ostream&)>& contents,
                     const Overwrite& overwrite);

}  // namespace temper
