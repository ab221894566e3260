find_package(CLI11 REQUIRED)

# CLI11 takes long to optimise, and reads one line.
add_library(temper_arguments STATIC arguments.cpp)
target_link_libraries(temper_arguments PUBLIC temper_jobs PRIVATE CLI11::CLI11)
target_compile_options(temper_arguments PRIVATE -O0)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/arguments\\.cpp$")
add_executable(temper ${sources})
target_link_libraries(temper PRIVATE temper_arguments temper_unbind_openmp)
target_precompile_headers(temper PRIVATE <filesystem> <random> <fmt/format.h> <fmt/ranges.h> <nlohmann/json.hpp>)
install(TARGETS temper)

add_subdirectory(manual)
