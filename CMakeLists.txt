cmake_minimum_required(VERSION 3.22)

file(STRINGS framework/include/brood/version.hpp version_line REGEX "version = ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
file(STRINGS framework/include/brood/version.hpp interface_line REGEX "define BROOD_INTERFACE_VERSION")
string(REGEX MATCH "[0-9]+" interface_version "${interface_line}")
project(brood VERSION ${version} DESCRIPTION "Evolutionary robotics from one config file" LANGUAGES CXX)

option(BROOD_TESTS "Build the tests" OFF)
option(BROOD_BENCH "Build the benchmark, which links to Enki and pagmo" OFF)
option(BROOD_MPI "Build the module for mpirun, if Boost.MPI is there" ON)
option(BROOD_FUZZ "Build the fuzzer of the parsers, which needs Clang" OFF)
set(BROOD_SANITIZE "" CACHE STRING "The sanitizers to build with, as -fsanitize takes them")
option(BROOD_JOIN_FOLDERS "Compile a folder at a time, which is faster from cold" OFF)
option(BROOD_STRICT "Make compiler warnings errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND PROJECT_IS_TOP_LEVEL)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/Require.cmake)
include(cmake/Embed.cmake)
include(cmake/Join.cmake)
include(cmake/BroodPlugin.cmake)

brood_require(Boost libboost-dev)
brood_require(CLI11 libcli11-dev)
brood_require(Eigen3 libeigen3-dev)
brood_require(fmt libfmt-dev)
brood_require(hwy libhwy-dev)
brood_require(nlohmann_json nlohmann-json3-dev)
brood_require(TBB libtbb-dev)
brood_require(tomlplusplus libtomlplusplus-dev)
find_package(ZLIB QUIET)
if(NOT ZLIB_FOUND)
  brood_missing(zlib zlib1g-dev)
endif()
find_library(BROOD_CHIPMUNK chipmunk DOC "The library of Chipmunk2D 7")
if(NOT BROOD_CHIPMUNK)
  brood_missing(Chipmunk2D libchipmunk-dev)
endif()
find_library(BROOD_CSV csv DOC "The library libcsv")
if(NOT BROOD_CSV)
  brood_missing(libcsv libcsv-dev)
endif()
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(httplib QUIET IMPORTED_TARGET cpp-httplib)
endif()
if(NOT httplib_FOUND)
  brood_missing(cpp-httplib "pkg-config libcpp-httplib-dev libssl-dev libbrotli-dev zlib1g-dev")
endif()

# A project that fetches brood may have no build type, and should still get its speed.
add_compile_options($<$<CONFIG:>:-O3>)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 gives these falsely, inside std::string and fmt.
  add_compile_options(-Wno-restrict -Wno-array-bounds)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  # It gives these for doctest's __COUNTER__, and for GCC's library using its own deprecated functions.
  add_compile_options(-Wno-unknown-warning-option -Wno-c2y-extensions -Wno-deprecated-declarations)
endif()
if(BROOD_STRICT)
  add_compile_options(-Werror)
endif()
if(BROOD_SANITIZE)
  add_compile_options(-fsanitize=${BROOD_SANITIZE} -fno-sanitize-recover=all -O1 -g1)
  # These are slow to build and to run, and the address sanitizer sees nearly all that they would.
  add_compile_options(-fno-sanitize=alignment,null,object-size,pointer-overflow,vptr)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${BROOD_SANITIZE})
endif()
if(BROOD_SANITIZE STREQUAL thread)
  include_directories(tests/threads)
endif()
if(BROOD_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link -fsanitize-coverage-allowlist=${PROJECT_SOURCE_DIR}/tests/fuzz/parsers.txt)
endif()

# What a component sees: the public headers, and the flags that keep its results repeatable.
add_library(brood_headers INTERFACE)
target_compile_features(brood_headers INTERFACE cxx_std_20)
target_include_directories(brood_headers INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/framework/include>
  $<INSTALL_INTERFACE:include>)
target_compile_options(brood_headers INTERFACE -ffp-contract=off -fno-math-errno -fno-trapping-math)
# Kernels keep vectors in structs, which Arm's and RISC-V's scalable vectors do not allow. Arm uses NEON.
target_compile_definitions(brood_headers INTERFACE
  EIGEN_FAST_MATH=0
  "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
target_link_libraries(brood_headers INTERFACE Eigen3::Eigen fmt::fmt hwy::hwy)

# The built-in components get nothing that a plugin does not, which proves the interface.
file(GLOB_RECURSE component_sources CONFIGURE_DEPENDS plugins/*.cpp tasks/*.cpp)
add_library(brood_components OBJECT ${component_sources})
target_link_libraries(brood_components PRIVATE brood_headers)

file(GLOB_RECURSE framework_sources CONFIGURE_DEPENDS framework/src/*.cpp)
list(FILTER framework_sources EXCLUDE REGEX "/cli/main\\.cpp$")
brood_embed_files(embedded_files)
set_source_files_properties(${embedded_files} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
add_library(brood_library SHARED ${framework_sources} ${embedded_files} $<TARGET_OBJECTS:brood_components>)
target_include_directories(brood_library PRIVATE framework/src)
target_link_libraries(brood_library
  PUBLIC brood_headers
  PRIVATE Boost::headers CLI11::CLI11 nlohmann_json::nlohmann_json PkgConfig::httplib TBB::tbb tomlplusplus::tomlplusplus
          ZLIB::ZLIB ${BROOD_CHIPMUNK} ${BROOD_CSV} ${CMAKE_DL_LIBS})
set_target_properties(brood_library PROPERTIES OUTPUT_NAME brood EXPORT_NAME brood SOVERSION ${interface_version})

foreach(target brood_components brood_library)
  # Highway includes a kernel's file again for each instruction set, by its path from here.
  target_include_directories(${target} PRIVATE .)
  target_compile_definitions(${target} PRIVATE BROOD_BUILT_IN)
  target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON VISIBILITY_INLINES_HIDDEN ON)
  brood_join_folders(${target})
endforeach()

add_executable(brood framework/src/cli/main.cpp)
target_include_directories(brood PRIVATE framework/src)
target_link_libraries(brood PRIVATE brood_library)
set_target_properties(brood PROPERTIES EXPORT_NAME program)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  # mpirun puts the system's libraries in LD_LIBRARY_PATH, where another brood's must not win over this one's.
  target_link_options(brood PRIVATE LINKER:--disable-new-dtags)
endif()

include(cmake/Mpi.cmake)

add_library(brood::brood ALIAS brood_library)
add_executable(brood::program ALIAS brood)

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Install.cmake)
endif()
if(BROOD_TESTS OR BROOD_BENCH)
  add_subdirectory(examples)
endif()
if(BROOD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(BROOD_BENCH)
  add_subdirectory(tests/bench)
endif()
