# The lint reads these files in any build, and only Clang can link them.
add_library(brood_fuzz_targets OBJECT EXCLUDE_FROM_ALL main.cpp targets.cpp)
target_include_directories(brood_fuzz_targets PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/framework/src)
target_link_libraries(brood_fuzz_targets PUBLIC brood::brood)

if(BROOD_FUZZ)
  add_executable(brood_fuzz)
  target_link_libraries(brood_fuzz PRIVATE brood_fuzz_targets)
  target_link_options(brood_fuzz PRIVATE -fsanitize=fuzzer)
endif()
