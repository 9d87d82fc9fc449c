file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
add_library(bitmaze_io STATIC ${sources})
bitmaze_source_target(bitmaze_io)
bitmaze_precompile(bitmaze_io <absl/strings/str_cat.h>)
bitmaze_table(bitmaze_io formats Format)
target_link_libraries(bitmaze_io PUBLIC
  bitmaze_engine simdjson::simdjson ZLIB::ZLIB PkgConfig::zstd PNG::PNG LibArchive::LibArchive
  ICU::uc)
