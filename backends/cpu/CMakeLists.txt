find_package(LLVM 19.1 REQUIRED CONFIG HINTS /usr/lib/llvm-19/cmake)
find_package(OpenMP REQUIRED COMPONENTS C CXX)
find_library(DNNL_LIBRARY dnnl REQUIRED)

add_library(temper_cpu_runtime STATIC runtime/temper_runtime.c)
target_link_libraries(temper_cpu_runtime PRIVATE OpenMP::OpenMP_C)

# Only this library sees LLVM's headers, which are slow to compile.
file(GLOB generators CONFIGURE_DEPENDS codegen/*.cpp)
add_library(temper_cpu_codegen OBJECT ${generators})
target_include_directories(temper_cpu_codegen SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_link_libraries(temper_cpu_codegen PRIVATE temper_core LLVM)
target_compile_options(temper_cpu_codegen PRIVATE -O1)
target_precompile_headers(temper_cpu_codegen PRIVATE
  <llvm/IR/IRBuilder.h> <llvm/IR/Module.h> <algorithm> <map> <random> <variant> <fmt/format.h>)

# What generated code is compared with. A probe of the peak is one only when it is optimised.
file(GLOB references CONFIGURE_DEPENDS reference/*.cpp)
add_library(temper_cpu_reference OBJECT ${references})
target_link_libraries(temper_cpu_reference PRIVATE temper_core OpenMP::OpenMP_CXX ${DNNL_LIBRARY})
target_compile_options(temper_cpu_reference PRIVATE -O2 -ffp-contract=fast -fno-sanitize=all)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(temper_cpu STATIC ${sources})
target_link_libraries(temper_cpu PUBLIC temper_core
  PRIVATE temper_export temper_cpu_codegen temper_cpu_reference temper_cpu_runtime)
