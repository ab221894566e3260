find_package(Boost REQUIRED COMPONENTS context)
find_package(Eigen3 REQUIRED NO_MODULE)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(temper_stand_in SHARED ${sources})
set_target_properties(temper_stand_in PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${stand_in_folder})
target_include_directories(temper_stand_in SYSTEM PUBLIC ${TEMPER_CUDA_HEADERS})
target_link_libraries(temper_stand_in PRIVATE Boost::context Eigen3::Eigen fmt::fmt ${CMAKE_DL_LIBS})
target_compile_options(temper_stand_in PRIVATE -fno-semantic-interposition)
if(TEMPER_SANITIZERS)
  # Its threads are fibers, whose stacks a sanitizer cannot follow.
  target_compile_options(temper_stand_in PRIVATE -O2 -fno-sanitize=all -fno-sanitize-coverage=inline-8bit-counters,pc-table)
endif()
set_source_files_properties(nvrtc.cpp PROPERTIES COMPILE_DEFINITIONS
  "TEMPER_STAND_IN_SOURCES=\"${CMAKE_CURRENT_SOURCE_DIR}\";TEMPER_STAND_IN_LIBRARY=\"${stand_in_folder}/libtemper_stand_in.so\"")

file(MAKE_DIRECTORY ${stand_in_folder})
foreach(name libcuda.so.1 libnvrtc.so.13 libcublasLt.so.13)
  file(CREATE_LINK libtemper_stand_in.so ${stand_in_folder}/${name} SYMBOLIC)
endforeach()
