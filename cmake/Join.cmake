# Most of a file's compile time goes on headers, so the builds that only check the code compile a folder at a time.
# Names that are private to a file must therefore differ within its folder.
function(brood_join_folders target)
  if(NOT BROOD_JOIN_FOLDERS)
    return()
  endif()
  set_target_properties(${target} PROPERTIES
    UNITY_BUILD ON
    UNITY_BUILD_MODE GROUP
    UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
  # One file's local names may hide another's private ones. The usual build finds the real cases.
  target_compile_options(${target} PRIVATE -Wno-shadow)

  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  list(FILTER sources EXCLUDE REGEX "/(main|embedded_files)\\.cpp$")
  foreach(source IN LISTS sources)
    # Highway includes a kernel's file again, so that stays alone.
    file(STRINGS ${source} is_kernel REGEX "hwy/foreach_target")
    if(NOT is_kernel)
      file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${source})
      string(REGEX MATCH "^(framework/src|[a-z]+)/([a-z]+/)?" folder ${path})
      # Clang's analyser follows included sources only from a file with this in its name.
      string(MAKE_C_IDENTIFIER "UnifiedSource/${folder}" group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()
