file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(temper_manual ${sources})
set_target_properties(temper_manual PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(temper_manual PRIVATE temper_command_line)
target_compile_options(temper_manual PRIVATE -O0)

set(frame ${PROJECT_SOURCE_DIR}/resources/desktop/temper.1.in)
add_custom_command(OUTPUT temper.1.gz temper.bash temper.fish _temper
  COMMAND temper_manual ${frame}
  COMMAND gzip --best --no-name --force temper.1
  DEPENDS temper_manual ${frame} VERBATIM)
add_custom_target(manual ALL DEPENDS temper.1.gz)

set(made ${CMAKE_CURRENT_BINARY_DIR})
install(FILES ${made}/temper.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${made}/temper.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME temper)
install(FILES ${made}/temper.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
install(FILES ${made}/_temper DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
