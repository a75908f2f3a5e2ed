# The module that brood loads when mpirun starts it. It lies beside the library.
set(mpi_module_name brood_mpi-${PROJECT_VERSION})
set_source_files_properties(framework/src/cluster/cluster.cpp PROPERTIES COMPILE_DEFINITIONS
  BROOD_MPI_MODULE="${CMAKE_SHARED_MODULE_PREFIX}${mpi_module_name}${CMAKE_SHARED_MODULE_SUFFIX}")

if(BROOD_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI COMPONENTS CXX QUIET)
endif()
if(BROOD_MPI AND MPI_FOUND)
  find_package(Boost CONFIG QUIET OPTIONAL_COMPONENTS mpi)
endif()
if(NOT BROOD_MPI OR NOT TARGET Boost::mpi)
  message(STATUS "brood will not run under mpirun; that needs BROOD_MPI and libboost-mpi-dev")
  return()
endif()

add_library(brood_mpi MODULE framework/mpi/mpi_cluster.cpp)
target_compile_features(brood_mpi PRIVATE cxx_std_20)
target_include_directories(brood_mpi PRIVATE framework/src)
target_link_libraries(brood_mpi PRIVATE Boost::mpi MPI::MPI_CXX)
set_target_properties(brood_mpi PROPERTIES OUTPUT_NAME ${mpi_module_name} INSTALL_RPATH_USE_LINK_PATH ON)
add_dependencies(brood brood_mpi)
# GCC can take the copy of an empty boost::optional for a fault.
target_compile_options(brood_mpi PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
