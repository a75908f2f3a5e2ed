# Writes a source file that holds the shipped configs, the templates, the report's page and D3, and sets `output` to its path.
function(brood_embed_files output)
  file(GLOB_RECURSE paths CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
    ${PROJECT_SOURCE_DIR}/configs/*
    ${PROJECT_SOURCE_DIR}/templates/*
    ${PROJECT_SOURCE_DIR}/framework/web/*.js
    ${PROJECT_SOURCE_DIR}/framework/web/*.css)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${paths})

  set(entries "")
  foreach(path IN LISTS paths)
    file(READ ${PROJECT_SOURCE_DIR}/${path} text)
    string(APPEND entries "        EmbeddedFile{\"${path}\", R\"embedded(${text})embedded\"},\n")
  endforeach()

  find_file(BROOD_D3 d3.min.js PATHS /usr/share/nodejs/d3/dist DOC "D3 5 or later, as one minified script")
  if(NOT BROOD_D3)
    brood_missing("D3 (or -DBROOD_D3=path/to/d3.min.js)" node-d3)
  endif()
  file(READ ${BROOD_D3} d3)

  set(source ${PROJECT_BINARY_DIR}/generated/embedded_files.cpp)
  configure_file(${PROJECT_SOURCE_DIR}/cmake/embedded_files.cpp.in ${source} @ONLY)
  set(${output} ${source} PARENT_SCOPE)
endfunction()
