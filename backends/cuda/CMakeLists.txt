# It needs no CUDA Toolkit: the libraries are loaded at run time, and the device code is text until then.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
file(GLOB headers CONFIGURE_DEPENDS device/*.cuh)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
foreach(header ${headers})
  get_filename_component(name ${header} NAME)
  file(READ ${header} text)
  string(APPEND entries "      {\"${name}\", R\"cuda(${text})cuda\"},\n")
endforeach()
configure_file(codegen/headers.cpp.in headers.cpp @ONLY)

add_library(temper_cuda STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/headers.cpp)
target_link_libraries(temper_cuda PUBLIC temper_core PRIVATE ${CMAKE_DL_LIBS})
target_precompile_headers(temper_cuda REUSE_FROM temper_search)
