# What `cmake --install` does. Included by the CMakeLists.txt at the root; on Unix, `make install` gives the same files.

install(DIRECTORY "${PROJECT_SOURCE_DIR}/bindings/c/include/" DESTINATION include)
install(FILES "${PROJECT_SOURCE_DIR}/schema.json" DESTINATION share/shutthebox)
get_filename_component(name "${static}" NAME)
install(FILES "${built_static}" DESTINATION lib RENAME "${name}")

if(import)
    install(PROGRAMS "${built_shared}" DESTINATION bin)
    get_filename_component(name "${import}" NAME)
    install(FILES "${built_import}" DESTINATION lib RENAME "${name}")
else()
    # The file has the whole version in its name. The loader's name links to it, and the linker's to that.
    get_filename_component(for_loader "${shared}" NAME)
    string(REPLACE ".${ABI}" ".${VERSION}" file "${for_loader}")
    string(REPLACE ".${ABI}" "" for_linker "${for_loader}")
    set(links "${PROJECT_BINARY_DIR}/links")
    file(MAKE_DIRECTORY "${links}")
    file(CREATE_LINK "${file}" "${links}/${for_loader}" SYMBOLIC)
    file(CREATE_LINK "${for_loader}" "${links}/${for_linker}" SYMBOLIC)
    install(PROGRAMS "${built_shared}" DESTINATION lib RENAME "${file}")
    install(DIRECTORY "${links}/" DESTINATION lib)
endif()

set(filled "${PROJECT_BINARY_DIR}/package")
foreach(name shutthebox.pc shutthebox-config.cmake shutthebox-config-version.cmake)
    configure_file("${CMAKE_CURRENT_LIST_DIR}/${name}.in" "${filled}/${name}" @ONLY)
endforeach()
install(FILES "${filled}/shutthebox.pc" DESTINATION lib/pkgconfig)
install(
    FILES "${filled}/shutthebox-config.cmake" "${filled}/shutthebox-config-version.cmake"
        "${CMAKE_CURRENT_LIST_DIR}/shutthebox-targets.cmake"
    DESTINATION lib/cmake/shutthebox)
