temper_tests(temper_backends)

if(TEMPER_CPU)
  add_subdirectory(cpu)
endif()

if(TEMPER_CUDA)
  add_subdirectory(cuda)
endif()
