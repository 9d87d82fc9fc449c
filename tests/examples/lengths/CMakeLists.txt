cmake_minimum_required(VERSION 3.21)
project(lengths LANGUAGES CXX)

find_package(bitmaze 0.1 REQUIRED)
add_executable(lengths lengths.cc)
target_link_libraries(lengths PRIVATE bitmaze::bitmaze)
