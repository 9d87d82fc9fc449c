# One program for each NAME_bench.cc; the target `benchmarks` builds them all.
add_custom_target(benchmarks)
file(GLOB benchmarks CONFIGURE_DEPENDS *_bench.cc)
foreach(source IN LISTS benchmarks)
  get_filename_component(program ${source} NAME_WE)
  add_executable(${program} EXCLUDE_FROM_ALL ${source})
  bitmaze_source_target(${program})
  target_link_libraries(${program} PRIVATE bitmaze_jobs benchmark::benchmark)
  # GCC 12 raises it falsely within CLI11.
  target_compile_options(${program} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
  add_dependencies(benchmarks ${program})
endforeach()

# The baseline of race/race.py. It is no part of the product, and gets all that this CPU has.
add_executable(race_baseline EXCLUDE_FROM_ALL race/baseline.cc)
target_compile_options(race_baseline PRIVATE -O3 $<$<NOT:$<BOOL:${CMAKE_CROSSCOMPILING}>>:-march=native>)

# The C++ side of compare/compare.py.
find_path(BITMAZE_BOOST_GRAPH boost/graph/breadth_first_search.hpp)
if(BITMAZE_BOOST_GRAPH)
  add_library(compare_native MODULE EXCLUDE_FROM_ALL compare/native.cc)
  bitmaze_source_target(compare_native)
  target_include_directories(compare_native SYSTEM PRIVATE ${BITMAZE_BOOST_GRAPH})
  target_compile_options(compare_native PRIVATE -Wno-array-bounds)  # GCC 12 misreads Boost.
  target_link_libraries(compare_native PRIVATE bitmaze::bitmaze)
endif()
