# Shared, with only the public header's names exported: its users need no other headers or flags.
add_library(bitmaze_library SHARED bitmaze.cc)
add_library(bitmaze::bitmaze ALIAS bitmaze_library)
bitmaze_source_target(bitmaze_library)
set_target_properties(bitmaze_library PROPERTIES
  OUTPUT_NAME bitmaze EXPORT_NAME bitmaze VERSION ${PROJECT_VERSION} SOVERSION 0
  INTERFACE_INCLUDE_DIRECTORIES "")
target_include_directories(bitmaze_library PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(bitmaze_library PUBLIC cxx_std_20)
target_compile_definitions(bitmaze_library PRIVATE BITMAZE_VERSION="${PROJECT_VERSION}")
target_link_libraries(bitmaze_library PRIVATE bitmaze_jobs)
