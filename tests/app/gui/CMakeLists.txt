find_package(Qt6 REQUIRED COMPONENTS Widgets)

add_library(temper_window_driver STATIC window_driver.cpp)
target_link_libraries(temper_window_driver PUBLIC temper_window temper_test_support)
target_precompile_headers(temper_window_driver PRIVATE
  <QApplication> <QComboBox> <QLabel> <QMainWindow> <QTemporaryDir> <QTest> <QTreeView> <filesystem> <random> <thread>
  <fmt/format.h> <nlohmann/json.hpp>)

temper_tests(temper_window_driver)
get_directory_property(tests TESTS)
foreach(test ${tests})
  # <QTest> declares more beside Qt Widgets, so the other tests' precompiled header does not fit.
  set_target_properties(${test} PROPERTIES PRECOMPILE_HEADERS_REUSE_FROM temper_window_driver)
  add_dependencies(${test} temper)
endforeach()
get_target_property(lupdate Qt6::lupdate LOCATION)
set_tests_properties(window_languages_test PROPERTIES
  ENVIRONMENT "QT_QPA_PLATFORM=offscreen;TEMPER_SOURCE=${PROJECT_SOURCE_DIR};LUPDATE=${lupdate}")
if(NOT TEMPER_NPU)
  set_tests_properties(window_npu_test window_jobs_test window_classroom_test window_schedule_test window_export_test
                       window_appearance_test window_advice_test
    PROPERTIES DISABLED ON)
endif()
