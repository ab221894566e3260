find_package(ZLIB REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp recorded/*.cpp worker/*.cpp)
add_library(temper_backends STATIC ${sources})
target_link_libraries(temper_backends PUBLIC temper_core PRIVATE ZLIB::ZLIB ${CSV_LIBRARY})
target_precompile_headers(temper_backends REUSE_FROM temper_search)

add_subdirectory(export)
target_link_libraries(temper_backends PUBLIC temper_export)

if(TEMPER_CPU)
  add_subdirectory(cpu)
  target_link_libraries(temper_backends PUBLIC temper_cpu)
  set_property(SOURCE targets.cpp APPEND PROPERTY COMPILE_DEFINITIONS TEMPER_HAS_CPU)
endif()

if(TEMPER_CUDA)
  add_subdirectory(cuda)
  target_link_libraries(temper_backends PUBLIC temper_cuda)
  set_property(SOURCE targets.cpp APPEND PROPERTY COMPILE_DEFINITIONS TEMPER_HAS_CUDA)
endif()

if(TEMPER_NPU)
  add_subdirectory(npu)
  target_link_libraries(temper_backends PUBLIC temper_npu)
  set_property(SOURCE targets.cpp APPEND PROPERTY COMPILE_DEFINITIONS TEMPER_HAS_NPU)
endif()
