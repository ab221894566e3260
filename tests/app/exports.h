#pragma once

#include "tests/app/shell.h"
#include "tests/support/samples.h"

/// Builds and runs what `temper export` has written, as its user would.
namespace temper::test {

/// Any program, in a folder. Its errors are mixed into `out`.
Result execute(const std::filesystem::path& folder, const Words& words);
/// Throws unless it succeeds, and gives what it printed.
std::string succeed(const std::filesystem::path& folder, const Words& words);

bool hasProgram(const char* name);

/// With CMake, into `build`. Warnings are errors.
void buildExport(const std::filesystem::path& folder, const Words& options = {});

/// Without CMake, which is quicker.
void compileExample(const std::filesystem::path& folder, const std::string& compiler = "cc");
Result runExample(const std::filesystem::path& folder, Words emulator = {}, const std::string& program = "./example");
/// The files of a folder whose names end like this.
Words filesIn(const std::filesystem::path& folder, const std::string& extension);

/// Set 1 of a model of tests/data, or of one that only the shared data has. Nothing if that is missing.
std::optional<Sample> findSample(const std::string& model);

/// Puts its inputs, and ONNX Runtime's outputs, in place of those that an export holds.
void storeSample(const Sample& sample, const std::filesystem::path& folder);
/// Exports it with its data into `folder`, and stores it there.
void exportSample(const Shell& shell, const Sample& sample, const std::string& folder, const Words& options = {});

/// The largest of the differences that an example has printed. Infinite if it printed none.
double largestDifferenceIn(const std::string& printed);

}  // namespace temper::test
