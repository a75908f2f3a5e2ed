cmake_minimum_required(VERSION 3.22)
project(fetcher LANGUAGES CXX)

include(FetchContent)
FetchContent_Declare(brood GIT_REPOSITORY ../brood GIT_TAG main)
FetchContent_MakeAvailable(brood)

add_subdirectory(examples)
