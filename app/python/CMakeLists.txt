execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS native/*.cc)
nanobind_add_module(bitmaze_python NB_SUPPRESS_WARNINGS NOMINSIZE ${sources})
bitmaze_source_target(bitmaze_python)
target_compile_definitions(bitmaze_python PRIVATE BITMAZE_VERSION="${PROJECT_VERSION}")
target_link_libraries(bitmaze_python PRIVATE bitmaze_jobs)

# With this folder of the build on PYTHONPATH, the package works in place.
set(package ${CMAKE_CURRENT_BINARY_DIR}/bitmaze)
set_target_properties(bitmaze_python PROPERTIES
  OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY ${package})
file(MAKE_DIRECTORY ${package})
file(GLOB modules CONFIGURE_DEPENDS bitmaze/*.py)
foreach(module IN LISTS modules)
  cmake_path(GET module FILENAME name)
  file(CREATE_LINK ${module} ${package}/${name} SYMBOLIC)
endforeach()

set(plugin_header ${PROJECT_SOURCE_DIR}/app/jobs/profile/include/bitmaze/plugin.h)
configure_file(${plugin_header} ${package}/include/bitmaze/plugin.h COPYONLY)

if(SKBUILD)
  install(FILES ${plugin_header} DESTINATION bitmaze/include/bitmaze COMPONENT python)
  install(TARGETS bitmaze_python bitmaze_cli DESTINATION bitmaze COMPONENT python)
  install(FILES _bitmaze_command.py DESTINATION . COMPONENT python)
endif()
