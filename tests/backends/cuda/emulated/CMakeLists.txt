# An RPATH, unlike a RUNPATH, comes before a real CUDA library on LD_LIBRARY_PATH.
add_link_options(-Wl,--disable-new-dtags)
temper_tests(temper_cuda temper_stand_in temper_test_shell)
set_source_files_properties(cuda_export_test.cpp cute_test.cpp PROPERTIES COMPILE_DEFINITIONS "TEMPER_CUDA_HEADERS=\"${TEMPER_CUDA_HEADERS}\"")
