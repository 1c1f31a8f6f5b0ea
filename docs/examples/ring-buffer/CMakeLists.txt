cmake_minimum_required(VERSION 3.20)
project(ring_buffer CXX)

set(CMAKE_CXX_STANDARD 17)
add_compile_options(-Wall -Wextra)

add_library(ring_buffer src/ring_buffer.cpp)
target_include_directories(ring_buffer PUBLIC src)

enable_testing()
add_executable(ring_buffer_test test/ring_buffer_test.cpp)
target_link_libraries(ring_buffer_test PRIVATE ring_buffer)
foreach(name keeps_order refuses_when_full wraps_around)
  add_test(NAME ${name} COMMAND ring_buffer_test ${name})
endforeach()
