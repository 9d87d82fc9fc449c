file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
add_library(bitmaze_engine STATIC ${sources})
bitmaze_source_target(bitmaze_engine)
bitmaze_precompile(bitmaze_engine <absl/strings/str_cat.h>)
bitmaze_table(bitmaze_engine kernels Kernel)
target_link_libraries(bitmaze_engine PUBLIC
  TBB::tbb hwy::hwy absl::strings absl::str_format absl::flat_hash_map absl::flat_hash_set
  PkgConfig::gmp PkgConfig::xxhash Threads::Threads)
if(BITMAZE_FUZZ)
  # Tracing comparisons helps a fuzzer through parsers; it only slows searches down.
  target_compile_options(bitmaze_engine PRIVATE -fno-sanitize-coverage=trace-cmp,stack-depth)
endif()
