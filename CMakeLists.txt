# For add_subdirectory and FetchContent: builds the C library with cargo, and defines the targets that
# find_package(shutthebox) does. To install it, use `make install`.
cmake_minimum_required(VERSION 3.20)

file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/Cargo.toml" version REGEX "^version = ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version}")
project(shutthebox VERSION ${version} LANGUAGES C)

find_program(SHUTTHEBOX_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" REQUIRED)
set(SHUTTHEBOX_CARGO_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds shutthebox")

include(bindings/c/package/shutthebox-targets.cmake)
shutthebox_import("${PROJECT_SOURCE_DIR}/bindings/c/include" "${PROJECT_BINARY_DIR}" ${PROJECT_VERSION_MAJOR} GLOBAL)
get_target_property(static shutthebox::static IMPORTED_LOCATION)
get_target_property(shared shutthebox::shared IMPORTED_LOCATION)
set(built "${SHUTTHEBOX_CARGO_TARGET_DIR}/release/libshutthebox_c")

# Always run: cargo knows best what is out of date.
add_custom_target(shutthebox_cargo ALL
    COMMAND "${SHUTTHEBOX_CARGO}" build --release --locked --package shutthebox-c
        --target-dir "${SHUTTHEBOX_CARGO_TARGET_DIR}"
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${built}.a" "${static}"
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${built}${CMAKE_SHARED_LIBRARY_SUFFIX}" "${shared}"
    BYPRODUCTS "${static}" "${shared}"
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    VERBATIM)
add_dependencies(shutthebox::static shutthebox_cargo)
add_dependencies(shutthebox::shared shutthebox_cargo)
