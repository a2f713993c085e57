cmake_minimum_required(VERSION 3.16)
project(example_game CXX)

find_package(satscope 1 REQUIRED)
add_executable(example_game main.cpp)
target_link_libraries(example_game PRIVATE satscope::core)
