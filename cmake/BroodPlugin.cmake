# brood_add_plugin(<name> <source>...)
#
# Builds lib<name>.so, which `brood --plugin` loads. The sources may register any number of components.
function(brood_add_plugin name)
  add_library(${name} MODULE ${ARGN})
  target_link_libraries(${name} PRIVATE brood::brood)
  # Hidden symbols let two plugins use the same class names.
  set_target_properties(${name} PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  # Highway includes a kernel's file again, by its path from here.
  target_include_directories(${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  # With no build type, Eigen would run unoptimised, which is very slow.
  target_compile_options(${name} PRIVATE $<$<CONFIG:>:-O3>)
  # Clang links a sanitizer's functions only into the program.
  if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT BROOD_SANITIZE)
    # A missing function is then an error here, and not a mangled name when the plugin loads.
    target_link_options(${name} PRIVATE LINKER:--no-undefined)
  endif()
endfunction()
