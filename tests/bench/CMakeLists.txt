# Enki and pagmo are under the GPL or the LGPL, so they are linked here and nowhere else.
find_library(enki_library enki)
if(NOT enki_library)
  brood_missing(Enki libenki-dev)
endif()

find_library(pagmo_library pagmo)
if(NOT pagmo_library)
  brood_missing(pagmo libpagmo-dev)
endif()

file(GLOB bench_sources CONFIGURE_DEPENDS *.cpp)
add_executable(brood_bench ${bench_sources})
target_compile_definitions(brood_bench PRIVATE
  BROOD_PROGRAM="$<TARGET_FILE:brood>"
  BROOD_MPIRUN="${MPIEXEC_EXECUTABLE}"
  BROOD_EXAMPLES="$<TARGET_FILE:examples>")
target_link_libraries(brood_bench PRIVATE brood::brood nlohmann_json::nlohmann_json ${enki_library} ${pagmo_library})
target_include_directories(brood_bench PRIVATE ${PROJECT_SOURCE_DIR}/framework/src)
brood_join_folders(brood_bench)
add_dependencies(brood_bench brood examples)
