add_library(temper_test_shell STATIC exports.cpp shell.cpp)
target_link_libraries(temper_test_shell PUBLIC temper_test_support)
target_precompile_headers(temper_test_shell REUSE_FROM temper_test_support)
add_dependencies(temper_test_shell temper)

add_subdirectory(jobs)
if(TEMPER_NPU)
  add_subdirectory(npu)
endif()

# These tests run the programs on real kernels.
if(NOT TEMPER_CPU)
  return()
endif()

add_executable(faulty_worker faulty_worker.cpp)
set_target_properties(faulty_worker PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/tests/bin)
target_link_libraries(faulty_worker PRIVATE temper_backends)

add_dependencies(temper_test_shell faulty_worker)

temper_tests(temper_test_shell)

if(TEMPER_GUI)
  add_subdirectory(gui)
endif()
