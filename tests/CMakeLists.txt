# Tests compile several times faster without the optimiser; the code under test keeps it.
add_compile_options(-O0)
# Likewise without the sanitizers of the fuzzing build. The thread sanitizer must see all code.
if(BITMAZE_FUZZ)
  add_compile_options(-fno-sanitize=address,undefined)
endif()
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)

file(GLOB support CONFIGURE_DEPENDS support/*.cc)
add_library(bitmaze_test_support STATIC ${support})
target_link_libraries(bitmaze_test_support PUBLIC bitmaze_jobs GTest::gmock GTest::gtest)
bitmaze_precompile(bitmaze_test_support <filesystem> <random> <gmock/gmock.h> <gtest/gtest.h>)
set_property(SOURCE ${support} PROPERTY COMPILE_DEFINITIONS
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
    if(BITMAZE_PRECOMPILE)
      target_precompile_headers(${program} REUSE_FROM bitmaze_test_support)
    endif()
    target_link_libraries(${program} PRIVATE bitmaze_test_support GTest::gtest_main)
    if(folder MATCHES "^cli")
      add_dependencies(${program} bitmaze_cli)
    endif()
    add_test(NAME ${program} COMMAND ${program} --gtest_brief=1)
  endif()
endforeach()

if(TARGET library_test)
  target_link_libraries(library_test PRIVATE bitmaze::bitmaze)
endif()

# One test for each python/test_NAME.py. They use the module and the program of this build.
if(BITMAZE_PYTHON)
  # Bytecode is kept in the build: compiling NumPy and Dask in each process would double the time.
  set(environment PYTHONPATH=${PROJECT_BINARY_DIR}/python BITMAZE_BUILD=${PROJECT_BINARY_DIR}
    PYTHONDONTWRITEBYTECODE= PYTHONPYCACHEPREFIX=${PROJECT_BINARY_DIR}/bytecode)
  file(GLOB scripts CONFIGURE_DEPENDS python/test_*.py)
  foreach(script IN LISTS scripts)
    get_filename_component(name ${script} NAME_WE)
    add_test(NAME python_${name}
      COMMAND ${Python_EXECUTABLE} -m pytest -q -rs -p no:cacheprovider ${script})
    set_tests_properties(python_${name} PROPERTIES ENVIRONMENT "${environment}")
  endforeach()
endif()
