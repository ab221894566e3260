temper_tests(temper_test_shell)
add_dependencies(install_test manual)

# It builds the headless preset, which is quick only where ccache has the objects of this build.
set_tests_properties(bundle_test PROPERTIES TIMEOUT 1800 RUN_SERIAL ON)
if(NOT TEMPER_CUDA)
  set_tests_properties(bundle_test PROPERTIES DISABLED ON)
endif()
if(TEMPER_GUI AND TEMPER_CPU AND TEMPER_NPU)
  add_dependencies(install_test temper-gui)
else()
  set_tests_properties(install_test PROPERTIES DISABLED ON)
endif()
