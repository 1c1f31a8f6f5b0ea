cmake_minimum_required(VERSION 3.20)
project(median CXX)

set(CMAKE_CXX_STANDARD 17)
add_compile_options(-Wall -Wextra)

add_library(median src/median.cpp)
target_include_directories(median PUBLIC src)

enable_testing()
add_executable(median_test test/median_test.cpp)
target_link_libraries(median_test PRIVATE median)
foreach(name odd_count even_count)
  add_test(NAME ${name} COMMAND median_test ${name})
endforeach()
