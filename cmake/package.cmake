# cmake --install, find_package(mazecheck) and CPack.

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/mazecheck)

# One export for each component, so that a user of the solver loads no other dependencies.
function(mazecheck_install_component name)
  install(TARGETS ${ARGN} EXPORT ${name} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(DIRECTORY ${name}/include/ TYPE INCLUDE)
  install(EXPORT ${name} NAMESPACE mazecheck:: DESTINATION ${package_folder})
endfunction()

mazecheck_install_component(solver mazecheck_solver)
if(TARGET mazecheck_verify)
  mazecheck_install_component(reference mazecheck_reference)
  mazecheck_install_component(props mazecheck_for_users mazecheck_props mazecheck_verify
                              mazecheck_fuzz_driver mazecheck_fuzzer)
  install(DIRECTORY fuzz/include/ verify/include/ TYPE INCLUDE)
  install(FILES cmake/fuzzer.cmake DESTINATION ${package_folder})
endif()
if(TARGET mazecheck)
  install(TARGETS mazecheck)
endif()

write_basic_package_version_file(mazecheck-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/mazecheck-config.cmake ${PROJECT_BINARY_DIR}/mazecheck-config-version.cmake
        DESTINATION ${package_folder})
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PACKAGE_CONTACT "The mazecheck maintainers")
  set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "g++, libhwy-dev, libfmt-dev, librapidcheck-dev")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "default-jdk-headless, python3, libgtest-dev")
  include(CPack)
endif()
