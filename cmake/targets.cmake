# Gives a target the project's include root and warnings.
function(bitmaze_source_target target)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wshadow -Wno-missing-field-initializers $<$<BOOL:${BITMAZE_WERROR}>:-Werror>)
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
