# What is installed beside the programs, and the Debian package.
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md ${PROJECT_SOURCE_DIR}/LICENSE
  TYPE DOC)
install(FILES desktop/copyright TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)

if(TEMPER_GUI)
  install(FILES desktop/temper.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
  install(FILES desktop/temper.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
  install(FILES desktop/temper-gui.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES icons/temper.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
  # dpkg-shlibdeps finds the libraries, but not the plugins and programs.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-dejavu-core, graphviz, hicolor-icon-theme, qt6-qpa-plugins, shared-mime-info")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-noto-cjk, qt6-translations-l10n")
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME temper)
set(CPACK_PACKAGE_CONTACT "The Temper project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "workbench for tuning Transformer kernels")
set(CPACK_PACKAGE_DESCRIPTION "Temper loads an ONNX model, searches for the fastest schedule of each of its
kernels on a CPU, an NVIDIA GPU or a simulated NPU, shows the search as it
happens, and exports the result as code that needs no Temper.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, cmake, gcc, make, openssh-client")
include(CPack)
