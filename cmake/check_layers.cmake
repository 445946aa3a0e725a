# cmake -P: fails if a folder includes a header of a folder that it does not say it uses. LAYERS holds
# one "FOLDER=USED USED …" for each folder, with | between them.
cmake_minimum_required(VERSION 3.25)

string(REPLACE "|" ";" LAYERS "${LAYERS}")
foreach(layer IN LISTS LAYERS)
  string(REGEX MATCH "^(.*/([a-z]+))=(.*)$" ignored "${layer}")
  set(folder ${CMAKE_MATCH_1})
  string(REPLACE " " ";" allowed "${CMAKE_MATCH_2} ${CMAKE_MATCH_3}")
  file(GLOB sources ${folder}/*.?pp)
  foreach(source IN LISTS sources)
    file(STRINGS ${source} includes REGEX "^#include \".*/")
    if(folder MATCHES "/checks$")
      list(FILTER includes EXCLUDE REGEX "solver/search/flood.hpp")  # It lists the SIMD targets.
    endif()
    foreach(include IN LISTS includes)
      string(REGEX MATCH "([a-z]+)/[^/]+$" ignored "${include}")
      if(NOT CMAKE_MATCH_1 IN_LIST allowed)
        message(SEND_ERROR "${source} may not use ${CMAKE_MATCH_1}: ${include}")
      endif()
    endforeach()
  endforeach()
endforeach()
