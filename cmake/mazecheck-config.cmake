# find_package(mazecheck [COMPONENTS solver reference props])
#
# With no components named, mazecheck::props is there if fmt and RapidCheck are installed.

include(CMakeFindDependencyMacro)

# A project's own copy of a library is used where there is one.
if(TARGET hwy AND NOT TARGET hwy::hwy)
  add_library(hwy::hwy INTERFACE IMPORTED)
  target_link_libraries(hwy::hwy INTERFACE hwy)
elseif(NOT TARGET hwy::hwy)
  find_dependency(hwy CONFIG)
endif()
find_dependency(Iconv)
include("${CMAKE_CURRENT_LIST_DIR}/solver.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/reference.cmake" OPTIONAL)

if(NOT mazecheck_FIND_COMPONENTS OR "props" IN_LIST mazecheck_FIND_COMPONENTS)
  find_package(Threads QUIET)
  if(NOT TARGET fmt::fmt)
    find_package(fmt CONFIG QUIET)
  endif()
  if(NOT TARGET rapidcheck)
    find_package(rapidcheck CONFIG QUIET)
  endif()
  if(Threads_FOUND AND TARGET fmt::fmt AND TARGET rapidcheck)
    include("${CMAKE_CURRENT_LIST_DIR}/props.cmake" OPTIONAL)
    include("${CMAKE_CURRENT_LIST_DIR}/fuzzer.cmake" OPTIONAL)
  endif()
endif()

foreach(mazecheck_component IN LISTS mazecheck_FIND_COMPONENTS)
  if(TARGET mazecheck::${mazecheck_component})
    set(mazecheck_${mazecheck_component}_FOUND TRUE)
  elseif(mazecheck_FIND_REQUIRED_${mazecheck_component})
    set(mazecheck_FOUND FALSE)
    set(mazecheck_NOT_FOUND_MESSAGE "There is no component ${mazecheck_component}. The components \
are solver, reference and props, which needs fmt and RapidCheck.")
  endif()
endforeach()
