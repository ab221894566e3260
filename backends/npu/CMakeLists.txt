file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
temper_embed(${PROJECT_SOURCE_DIR}/resources/npus/*.json NAME_WLE built_in.cpp.in built_in.cpp)

add_library(temper_npu STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/built_in.cpp)
target_link_libraries(temper_npu PUBLIC temper_core temper_simulator PRIVATE temper_export)
target_precompile_headers(temper_npu REUSE_FROM temper_search)
