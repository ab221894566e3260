file(GLOB sources CONFIGURE_DEPENDS *.cpp)
temper_embed("templates/*.in;../cpu/runtime/*" NAME templates.cpp.in templates.cpp)

add_library(temper_export STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/templates.cpp)
target_link_libraries(temper_export PUBLIC temper_core)
target_precompile_headers(temper_export REUSE_FROM temper_search)
