// libFuzzer's side: fuzzer --parser=NAME [ITS OPTION...] CORPUS. The parser's seeds are added to the corpus.
#include <algorithm>
#include <iostream>

#include "core/support/error.h"
#include "tests/fuzz/parsers.h"
#include "tests/support/files.h"

using namespace temper::test;

namespace {

Parser chosen;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer prescribes the names.
extern "C" {

size_t LLVMFuzzerMutate(char* data, size_t size, size_t most);

int LLVMFuzzerInitialize(const int* count, char*** words) {
  const std::string option = *count > 1 ? (*words)[1] : "";
  for (const Parser& parser : parsers()) {
    if (option == "--list") std::cout << parser.name << std::endl;
    if (option == "--parser=" + parser.name) chosen = parser;
  }
  if (!chosen.read) std::exit(option == "--list" ? 0 : 2);
  const std::filesystem::path corpus = (*words)[*count - 1];
  if (!is_directory(corpus)) return 0;
  for (int number = 0; const std::string& seed : chosen.seeds())
    writeFile(corpus / fmt::format("seed-{}", number++), seed);
  return 0;
}

size_t LLVMFuzzerCustomMutator(char* data, size_t size, size_t most, unsigned seed) {
  if (seed % 3 == 0 || size == 0) return LLVMFuzzerMutate(data, size, most);
  return mutated({data, size}, seed).copy(data, most);
}

int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  try {
    chosen.read({data, size});
  } catch (const temper::Error&) {
    return 0;
  }
  return 0;
}
}
// NOLINTEND(readability-identifier-naming)
