# Builds the examples in the SDK: cmake -S examples -B build && cmake --build build
cmake_minimum_required(VERSION 3.16)
project(KerfExamples C CXX)
set(CMAKE_CXX_STANDARD 17)
enable_testing()

find_package(Kerf REQUIRED HINTS "${CMAKE_CURRENT_SOURCE_DIR}/..")

file(GLOB sources RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.c *.cpp)
foreach(source ${sources})
  string(REPLACE "." "_" example "${source}")
  add_executable(${example} ${source})
  target_link_libraries(${example} PRIVATE Kerf::kerf $<$<BOOL:${UNIX}>:m>)
  kerf_copy_runtime(${example})
  add_test(NAME ${example} COMMAND ${example})
endforeach()
