find_package(benchmark CONFIG REQUIRED)

# One program for each NAME_bench.cc; the target `benchmarks` builds them all.
add_custom_target(benchmarks)
file(GLOB benchmarks CONFIGURE_DEPENDS *_bench.cc)
foreach(source IN LISTS benchmarks)
  get_filename_component(program ${source} NAME_WE)
  add_executable(${program} EXCLUDE_FROM_ALL ${source})
  bitmaze_source_target(${program})
  target_link_libraries(${program} PRIVATE bitmaze_io benchmark::benchmark)
  add_dependencies(benchmarks ${program})
endforeach()
