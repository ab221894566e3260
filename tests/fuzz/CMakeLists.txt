if(NOT TEMPER_NPU)
  return()
endif()

add_library(temper_parsers STATIC checkpoints.cpp files.cpp models.cpp mutation.cpp parsers.cpp protocol.cpp)
target_link_libraries(temper_parsers PUBLIC temper_test_support temper_jobs)
target_precompile_headers(temper_parsers REUSE_FROM temper_test_support)

temper_tests(temper_parsers)

# Needs the preset asan: tests/benchmarks/fuzz.py builds and runs it.
add_executable(fuzzer EXCLUDE_FROM_ALL fuzzer.cpp)
target_link_libraries(fuzzer PRIVATE temper_parsers -fsanitize=fuzzer)
