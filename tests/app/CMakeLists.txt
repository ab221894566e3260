temper_tests(temper_jobs)

if(TEMPER_GUI AND EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/gui/CMakeLists.txt)
  add_subdirectory(gui)
endif()
