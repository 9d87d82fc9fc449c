find_package(GTest CONFIG REQUIRED)

# Tests compile several times faster without the optimiser; the code under test keeps it.
add_compile_options(-O0)

file(GLOB support CONFIGURE_DEPENDS support/*.cc)
add_library(bitmaze_test_support STATIC ${support})
target_link_libraries(bitmaze_test_support PUBLIC bitmaze_io GTest::gmock GTest::gtest)
target_compile_definitions(bitmaze_test_support PRIVATE
  BITMAZE_PROGRAM="${PROJECT_BINARY_DIR}/bitmaze" BITMAZE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# One program for each folder of tests: engine/kernels becomes engine_kernels_test.
file(GLOB_RECURSE tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cc)
foreach(test IN LISTS tests)
  get_filename_component(folder ${test} DIRECTORY)
  string(REPLACE "/" "_" program ${folder}_test)
  if(NOT TARGET ${program})
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cc)
    add_executable(${program} ${sources})
    bitmaze_unity(${program})
    target_link_libraries(${program} PRIVATE bitmaze_test_support GTest::gtest_main)
    if(folder MATCHES "^cli")
      add_dependencies(${program} bitmaze_cli)
    endif()
    add_test(NAME ${program} COMMAND ${program} --gtest_brief=1)
  endif()
endforeach()
