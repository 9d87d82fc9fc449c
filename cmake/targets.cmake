# Compiles the files of each folder as one unit. A file that Highway includes once for each SIMD
# target stays apart, and so does one with its own options.
function(bitmaze_unity target)
  if(NOT BITMAZE_UNITY)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    file(STRINGS ${source} per_target REGEX "foreach_target\\.h")
    if(NOT per_target)
      cmake_path(GET source PARENT_PATH folder)
      file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${folder})
      string(MAKE_C_IDENTIFIER ${folder} group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()

# On Arm, GCC 12 crashes in arm_sve.h after a precompiled header.
if(BITMAZE_UNITY AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  set(BITMAZE_PRECOMPILE ON)
endif()

# For a target of many units: the headers that nearly all of them include are compiled once.
function(bitmaze_precompile target)
  if(BITMAZE_PRECOMPILE)
    target_precompile_headers(${target} PRIVATE
      <algorithm> <array> <cmath> <functional> <memory> <optional> <span> <string> <vector> ${ARGN})
  endif()
endfunction()

# Gives a target the project's include root, warnings and units.
function(bitmaze_source_target target)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  # Clang's -Wshadow would compare the names of different files in a unit.
  target_compile_options(${target} PRIVATE -Wall -Wextra $<$<CXX_COMPILER_ID:GNU>:-Wshadow>
    -Wno-missing-field-initializers $<$<BOOL:${BITMAZE_WERROR}>:-Werror>)
  # GCC would join neighbouring fields into one load, which stalls where they were just stored.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
  if(BITMAZE_FUZZ)
    target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
  endif()
  if(BITMAZE_UNITY AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # GCC takes the files of a unit for headers, where an anonymous namespace would be a fault.
    target_compile_options(${target} PRIVATE -Wno-subobject-linkage)
    # These misfire inside std::string, depending on what is inlined across the unit.
    target_compile_options(${target} PRIVATE
      -Wno-restrict -Wno-stringop-overflow -Wno-stringop-overread -Wno-array-bounds)
  endif()
  bitmaze_unity(${target})
endfunction()

# Makes a table of the files in a folder: FOLDER/maze_hard.cc becomes the line
# BITMAZE_ENTRY(MazeHardSUFFIX) of "FOLDER.inc", so that adding an entry is adding one file.
function(bitmaze_table target folder suffix)
  file(GLOB files CONFIGURE_DEPENDS ${folder}/*.cc)
  set(lines "")
  foreach(file IN LISTS files)
    get_filename_component(stem ${file} NAME_WE)
    string(REPLACE "_" ";" words ${stem})
    set(name "")
    foreach(word IN LISTS words)
      string(SUBSTRING ${word} 0 1 initial)
      string(SUBSTRING ${word} 1 -1 rest)
      string(TOUPPER ${initial} initial)
      string(APPEND name ${initial}${rest})
    endforeach()
    string(APPEND lines "BITMAZE_ENTRY(${name}${suffix})\n")
  endforeach()
  file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/tables/${folder}.inc CONTENT "${lines}")
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/tables)
endfunction()
