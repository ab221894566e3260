find_package(Qt6 REQUIRED COMPONENTS Test)

set(CMAKE_UNITY_BUILD OFF)
set(CMAKE_INCLUDE_CURRENT_DIR ON)

# Every test shares one precompiled header, which saves more than half of its compile time. Qt would spoil it
# with a macro that holds each test's folder.
set_target_properties(Qt6::Test PROPERTIES INTERFACE_COMPILE_DEFINITIONS QT_TESTLIB_LIB)
file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
# With the precompiled header it would define inline functions, for which a linker might take it.
set_property(SOURCE support/clone_apart.cpp PROPERTY SKIP_PRECOMPILE_HEADERS ON)
add_library(temper_test_support STATIC ${support})
target_link_libraries(temper_test_support PUBLIC temper_core Qt6::Test)
target_compile_definitions(temper_test_support PUBLIC
  TEMPER_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data" TEMPER_BIN="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
target_compile_options(temper_test_support PUBLIC -O0)
target_precompile_headers(temper_test_support PRIVATE
  <QTemporaryDir> <QTest> <filesystem> <fstream> <random> <fmt/format.h> <nlohmann/json.hpp>)

# Between them, these go through every thread that Temper starts. The preset tsan builds and runs only them.
set(threaded cpu_plan_test cuda_compile_test project_test window_background_test window_classroom_test
  window_flows_test window_jobs_test window_schedule_test workers_test)
add_custom_target(threaded_tests)
# These start first, so that no core waits for one of them at the end.
set(long cuda_commands_test cuda_export_test cuda_kernel_test cuda_models_test export_test models_test window_flows_test window_jobs_test
  window_schedule_test workers_test)
set(timeout 600)
if(TEMPER_SANITIZERS)
  set(timeout 3600)
  target_compile_definitions(temper_test_support PUBLIC TEMPER_SANITIZED)
endif()
if(TEMPER_SANITIZERS STREQUAL thread)
  target_link_options(temper_test_support INTERFACE LINKER:--undefined=cloneApart,--defsym=clone=cloneApart)
endif()

# Makes one Qt Test program of each *_test.cpp in the current folder, linked with the given libraries.
function(temper_tests)
  file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
  foreach(source ${sources})
    get_filename_component(name ${source} NAME_WE)
    # AUTOMOC would compile a second, empty source for each test.
    qt_generate_moc(${source} ${CMAKE_CURRENT_BINARY_DIR}/${name}.moc)
    add_executable(${name} ${source} ${CMAKE_CURRENT_BINARY_DIR}/${name}.moc)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/tests/bin)
    target_link_libraries(${name} PRIVATE temper_test_support ${ARGN})
    target_precompile_headers(${name} REUSE_FROM temper_test_support)
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=offscreen TIMEOUT ${timeout})
    if(name IN_LIST long)
      set_tests_properties(${name} PROPERTIES COST 60)
    endif()
    if(name IN_LIST threaded)
      add_dependencies(threaded_tests ${name})
      set_tests_properties(${name} PROPERTIES LABELS threads)
    endif()
  endforeach()
endfunction()

add_subdirectory(core)
add_subdirectory(search)
if(TEMPER_NPU)
  add_subdirectory(simulator)
endif()
add_subdirectory(backends)
add_subdirectory(app)
add_subdirectory(fuzz)
if(TEMPER_PYTHON AND TEMPER_CPU AND TEMPER_NPU)
  # scripts/test makes this environment.
  add_test(NAME python_test
    COMMAND ${CMAKE_CURRENT_BINARY_DIR}/venv/bin/python -m pytest -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/python)
  set_tests_properties(python_test PROPERTIES ENVIRONMENT PYTHONPATH=${CMAKE_BINARY_DIR}/python TIMEOUT ${timeout})
endif()
# These time or pack the programs as users get them.
if(NOT TEMPER_SANITIZERS)
  add_subdirectory(benchmarks)
  add_subdirectory(bundle)
endif()
