# ./dev check adds this to one version's own CMake project, so that the search has its own flags.
set(entry ${CMAKE_CURRENT_LIST_DIR}/entry.cpp)
if(MAZECHECK_COUNT_EDGES)
  # With less optimization, Highway's emulated vectors are a hundred times slower.
  add_compile_options(-fsanitize-coverage=inline-8bit-counters,no-prune -O2)
endif()
add_library(search_library MODULE ${entry})
# Two versions are loaded at once, and must not share a symbol.
target_link_options(search_library PRIVATE LINKER:--exclude-libs,ALL LINKER:-z,defs)
add_executable(search_program ${entry})
foreach(target search_library search_program)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${target} PRIVATE mazecheck::solver)
  set_target_properties(${target} PROPERTIES CXX_VISIBILITY_PRESET hidden UNITY_BUILD OFF)
endforeach()
# The parser would take a quarter of each build, and the search does not call it.
file(GLOB parser ${PROJECT_SOURCE_DIR}/solver/text/*.cpp)
list(FILTER parser EXCLUDE REGEX "writer.cpp$")
cmake_language(DEFER CALL set_source_files_properties ${parser} DIRECTORY solver PROPERTIES HEADER_FILE_ONLY ON)
