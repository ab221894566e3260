find_package(Eigen3 REQUIRED NO_MODULE)
find_package(Protobuf REQUIRED)
find_package(ONNX REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(SQLiteCpp REQUIRED)
find_library(HWLOC_LIBRARY hwloc REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(temper_core STATIC ${sources})
target_link_libraries(temper_core
  PUBLIC fmt::fmt nlohmann_json::nlohmann_json Threads::Threads
  PRIVATE Eigen3::Eigen onnx_proto protobuf::libprotobuf SQLiteCpp SQLite::SQLite3 ${HWLOC_LIBRARY})
# With -O2 alone, GCC vectorises no loop of unknown length, and converting weights is all such loops.
target_compile_options(temper_core PRIVATE -ftree-vectorize)
target_precompile_headers(temper_core PRIVATE
  <algorithm> <filesystem> <functional> <map> <memory> <optional> <random> <span> <string> <unordered_map> <variant>
  <vector> <fmt/format.h> <fmt/ranges.h> <nlohmann/json.hpp>)

# The built-in models.
temper_embed(${PROJECT_SOURCE_DIR}/resources/models/*.json NAME_WLE import/configs/built_in.cpp.in built_in_configs.cpp)
target_sources(temper_core PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/built_in_configs.cpp)
