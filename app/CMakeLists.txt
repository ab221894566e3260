file(GLOB sources CONFIGURE_DEPENDS jobs/*.cpp)
add_library(temper_jobs STATIC ${sources})
target_link_libraries(temper_jobs PUBLIC temper_core temper_search temper_backends)
target_precompile_headers(temper_jobs REUSE_FROM temper_search)

add_subdirectory(cli)
if(TEMPER_GUI)
  add_subdirectory(gui)
endif()
