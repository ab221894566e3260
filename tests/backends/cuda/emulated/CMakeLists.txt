# An RPATH, unlike a RUNPATH, comes before a real CUDA library on LD_LIBRARY_PATH.
add_link_options(-Wl,--disable-new-dtags)
temper_tests(temper_cuda temper_stand_in temper_test_shell)
