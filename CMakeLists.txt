cmake_minimum_required(VERSION 3.25)
project(Temper VERSION 0.1.0 LANGUAGES C CXX)

option(TEMPER_GUI "Build the window (needs Qt 6)" ON)
option(TEMPER_CPU "Build the CPU target (needs LLVM 19 and oneDNN 2)" ON)
option(TEMPER_CUDA "Build the CUDA target (needs nothing until it runs)" ON)
option(TEMPER_TESTS "Build the tests (needs Qt 6)" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)

# Designated initialisers leave fields at their defaults on purpose.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
add_compile_definitions(TEMPER_VERSION="${PROJECT_VERSION}")
include_directories(${PROJECT_SOURCE_DIR})

find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

add_subdirectory(core)
add_subdirectory(search)
add_subdirectory(backends)
add_subdirectory(app)
if(TEMPER_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
