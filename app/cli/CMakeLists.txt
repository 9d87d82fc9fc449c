file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
add_executable(bitmaze_cli ${sources})
bitmaze_source_target(bitmaze_cli)
bitmaze_precompile(bitmaze_cli <filesystem> <absl/strings/str_cat.h>)
bitmaze_table(bitmaze_cli commands Command)
set_target_properties(bitmaze_cli PROPERTIES
  OUTPUT_NAME bitmaze RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set_source_files_properties(main.cc PROPERTIES COMPILE_OPTIONS $<IF:$<CONFIG:Release>,-O1,-O0>
  SKIP_PRECOMPILE_HEADERS ON)
target_compile_definitions(bitmaze_cli PRIVATE BITMAZE_VERSION="${PROJECT_VERSION}")
target_link_libraries(bitmaze_cli PRIVATE bitmaze_jobs CLI11::CLI11)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  # Each shared library that is loaded adds to the start-up time.
  target_link_options(bitmaze_cli PRIVATE LINKER:--as-needed)
  # Abseil is ten of them. Its archives, where a system has them, come first and leave none needed.
  file(GLOB abseil ${absl_DIR}/../../libabsl_*.a)
  target_link_libraries(bitmaze_cli PRIVATE
    bitmaze_io bitmaze_engine -Wl,--start-group ${abseil} -Wl,--end-group)
endif()
