temper_tests()

# Needs Clang: tests/benchmarks/fuzz.py builds and runs it.
add_executable(import_fuzzer EXCLUDE_FROM_ALL import_fuzzer.cpp)
target_link_libraries(import_fuzzer PRIVATE temper_core -fsanitize=fuzzer)
