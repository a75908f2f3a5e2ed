cmake_minimum_required(VERSION 3.22)
project(brood_examples LANGUAGES CXX)

# brood's own tests build these inside its tree, where there is nothing to find.
if(NOT TARGET brood::brood)
  find_package(brood REQUIRED)
endif()

brood_add_plugin(examples simple_perceptron.cpp batch_perceptron.cpp patience.cpp flockmates.cpp coverage.cpp sheep.cpp)

add_executable(sweep sweep.cpp)
target_link_libraries(sweep PRIVATE brood::brood)
