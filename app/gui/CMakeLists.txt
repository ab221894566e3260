find_package(Qt6 REQUIRED COMPONENTS Widgets PrintSupport Svg LinguistTools)
find_package(QCustomPlotQt6 REQUIRED)
find_package(GIF REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS commands/* dialogs/* models/* state/* support/* views/* widgets/*)
add_library(temper_window STATIC ${sources} main_window.cpp main_window.h)
set_target_properties(temper_window PROPERTIES AUTOMOC ON)
target_link_libraries(temper_window
  PUBLIC temper_jobs Qt6::Widgets
  PRIVATE QCustomPlotQt6::QCustomPlotQt6 Qt6::PrintSupport Qt6::Svg GIF::GIF)
# qcustomplot.h is left out: it is large, and only the plots read it.
target_precompile_headers(temper_window PRIVATE
  <QAbstractItemModel> <QAction> <QApplication> <QBoxLayout> <QComboBox> <QFileDialog> <QKeyEvent> <QLabel> <QPainter>
  <QTreeView> <deque> <filesystem> <functional> <random> <ranges> <set> <thread> <variant> <fmt/format.h>
  <nlohmann/json.hpp>)

file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
qt_add_resources(temper_window icons PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
  FILES ${icons} ${PROJECT_SOURCE_DIR}/resources/lesson_page.html)
file(GLOB manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/*.md ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/docs/pictures/*)
qt_add_resources(temper_window manual PREFIX /manual BASE ${PROJECT_SOURCE_DIR} FILES ${manual})
file(GLOB translations CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/translations/*.ts)
qt_add_translations(temper_window TS_FILES ${translations} LRELEASE_OPTIONS -silent)

add_executable(temper-gui main.cpp)
target_link_libraries(temper-gui PRIVATE temper_window temper_unbind_openmp)
# The window's worker is the command line program beside it.
add_dependencies(temper-gui temper)
install(TARGETS temper-gui)
