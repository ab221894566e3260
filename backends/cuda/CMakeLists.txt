# It needs no CUDA Toolkit: the libraries are loaded at run time, and the device code is text until then.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
temper_embed(device/*.cuh NAME codegen/headers.cpp.in headers.cpp)

add_library(temper_cuda STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/headers.cpp)
target_link_libraries(temper_cuda PUBLIC temper_core PRIVATE temper_export ${CMAKE_DL_LIBS})
target_precompile_headers(temper_cuda REUSE_FROM temper_search)
