add_library(bitmaze_fuzz_case STATIC fuzz_case.cc)
target_link_libraries(bitmaze_fuzz_case PUBLIC bitmaze_jobs)
target_compile_definitions(bitmaze_fuzz_case PRIVATE
  BITMAZE_FUZZ_MAP="${CMAKE_CURRENT_SOURCE_DIR}/seeds/text/city.map")
add_custom_target(fuzzers)

# NAME_fuzz, and a test that tries RUNS inputs: the seeds, then mutations from a fixed seed.
function(bitmaze_fuzzer name runs)
  add_executable(${name}_fuzz ${name}_fuzz.cc)
  target_link_libraries(${name}_fuzz PRIVATE bitmaze_fuzz_case)
  target_link_options(${name}_fuzz PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers ${name}_fuzz)
  add_test(NAME ${name}_fuzz COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${name} -seed=1 -runs=${runs})
  set_tests_properties(${name}_fuzz PROPERTIES
    ENVIRONMENT "BITMAZE_BUILD=${PROJECT_BINARY_DIR};BITMAZE_FRESH_CORPUS=1")
endfunction()

bitmaze_fuzzer(text 2000)
bitmaze_fuzzer(binary 2000)
bitmaze_fuzzer(answers 2000)
bitmaze_fuzzer(kernels 150)
