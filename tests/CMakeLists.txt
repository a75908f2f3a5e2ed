brood_require(doctest doctest-dev)
brood_require(rapidcheck librapidcheck-dev)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER test_sources EXCLUDE REGEX "/tests/(bench|fixtures|fuzz)/")
add_executable(brood_tests ${test_sources})
target_include_directories(brood_tests PRIVATE . ${PROJECT_SOURCE_DIR}/framework/src)
target_compile_definitions(brood_tests PRIVATE
  BROOD_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  BROOD_PROGRAM="$<TARGET_FILE:brood>"
  BROOD_EXAMPLES="$<TARGET_FILE:examples>"
  BROOD_FIXTURES="${CMAKE_CURRENT_BINARY_DIR}/fixtures")
if(TARGET brood_mpi AND MPIEXEC_EXECUTABLE)
  target_compile_definitions(brood_tests PRIVATE BROOD_MPIRUN="${MPIEXEC_EXECUTABLE}")
elseif(BROOD_STRICT AND BROOD_MPI)
  brood_missing(MPI "libboost-mpi-dev openmpi-bin")
endif()
add_dependencies(brood_tests brood examples)
add_subdirectory(fixtures)
add_subdirectory(fuzz)
# The code under test is optimised in its own libraries; the tests compile faster without.
target_compile_options(brood_tests PRIVATE -O0)
target_precompile_headers(brood_tests PRIVATE
  <algorithm> <cmath> <filesystem> <functional> <map> <memory> <optional> <span> <variant>
  <doctest/doctest.h> <fmt/format.h> <nlohmann/json.hpp>)
set_source_files_properties(support/main.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
brood_join_folders(brood_tests)
target_link_libraries(brood_tests PRIVATE
  brood::brood doctest::doctest nlohmann_json::nlohmann_json rapidcheck)

# One CTest test for each file, so that they run in parallel.
list(FILTER test_sources INCLUDE REGEX "_test\\.cpp$")
foreach(source IN LISTS test_sources)
  file(RELATIVE_PATH name ${CMAKE_CURRENT_SOURCE_DIR} ${source})
  string(REPLACE "_test.cpp" "" name ${name})
  add_test(NAME ${name} COMMAND brood_tests --source-file=*tests/${name}_test.cpp)
  set_tests_properties(${name} PROPERTIES
    TIMEOUT 600
    FAIL_REGULAR_EXPRESSION "test cases: +0 "
    SKIP_REGULAR_EXPRESSION "SKIPPED: .*Status: SUCCESS")
endforeach()

add_test(NAME program COMMAND brood --version)
set_tests_properties(program PROPERTIES PASS_REGULAR_EXPRESSION "^brood ${PROJECT_VERSION}")

# An exception inside the loader ends the process, so this test has one of its own.
add_test(NAME program/throws_on_load COMMAND brood list --plugin $<TARGET_FILE:throws_on_load>)
set_tests_properties(program/throws_on_load PROPERTIES
  PASS_REGULAR_EXPRESSION "throws_on_load.so failed as it loaded: it threw an exception: no table file")
