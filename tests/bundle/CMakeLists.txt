temper_tests()
# It builds the headless preset, which is quick only where ccache has the objects of this build.
set_tests_properties(bundle_test PROPERTIES TIMEOUT 1800 RUN_SERIAL ON)
