if(BITMAZE_FUZZ)
  # Under the sanitizers this floor takes longer to optimise than the tests spend in it.
  add_compile_options(-O0)
endif()

add_subdirectory(jobs)
add_subdirectory(cli)
add_subdirectory(library ${PROJECT_BINARY_DIR}/library)
if(BITMAZE_PYTHON)
  add_subdirectory(python ${PROJECT_BINARY_DIR}/python)
endif()

if(NOT BITMAZE_INSTALL)
  return()
endif()

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# Everything that is installed, without the tests.
add_custom_target(bitmaze_installed ALL DEPENDS bitmaze_cli bitmaze_library)

install(TARGETS bitmaze_cli)
install(TARGETS bitmaze_library EXPORT bitmaze INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY library/include/bitmaze jobs/profile/include/bitmaze TYPE INCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/bitmaze)
install(EXPORT bitmaze NAMESPACE bitmaze:: FILE bitmaze-config.cmake DESTINATION ${package_folder})
write_basic_package_version_file(bitmaze-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/bitmaze-config-version.cmake DESTINATION ${package_folder})

# The program writes these itself, so they always match its options.
function(bitmaze_install_manual kind folder name)
  set(file ${PROJECT_BINARY_DIR}/manual/${name})
  add_custom_command(OUTPUT ${file} DEPENDS bitmaze_cli COMMAND bitmaze_cli manual ${kind} > ${file})
  target_sources(bitmaze_installed PRIVATE ${file})
  install(FILES ${file} DESTINATION ${folder})
endfunction()

if(NOT CMAKE_CROSSCOMPILING AND NOT BITMAZE_FUZZ)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/manual)
  bitmaze_install_manual(man ${CMAKE_INSTALL_MANDIR}/man1 bitmaze.1)
  bitmaze_install_manual(bash ${CMAKE_INSTALL_DATADIR}/bash-completion/completions bitmaze)
  bitmaze_install_manual(zsh ${CMAKE_INSTALL_DATADIR}/zsh/site-functions _bitmaze)
  bitmaze_install_manual(fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d bitmaze.fish)
endif()
