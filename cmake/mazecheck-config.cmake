# find_package(mazecheck [COMPONENTS solver reference props])
#
# With no components named, mazecheck::props is there if fmt and RapidCheck are installed.

include(CMakeFindDependencyMacro)

find_dependency(hwy CONFIG)
find_dependency(Iconv)
include("${CMAKE_CURRENT_LIST_DIR}/solver.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/reference.cmake" OPTIONAL)

if(NOT mazecheck_FIND_COMPONENTS OR "props" IN_LIST mazecheck_FIND_COMPONENTS)
  find_package(Threads QUIET)
  find_package(fmt CONFIG QUIET)
  find_package(rapidcheck CONFIG QUIET)
  if(Threads_FOUND AND fmt_FOUND AND rapidcheck_FOUND)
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
