find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(temper ${sources})
target_link_libraries(temper PRIVATE temper_jobs CLI11::CLI11)
target_precompile_headers(temper PRIVATE <filesystem> <random> <fmt/format.h> <fmt/ranges.h> <nlohmann/json.hpp>)
# CLI11 takes long to optimise, and reads one line.
set_source_files_properties(arguments.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)
