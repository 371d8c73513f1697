# Builds the C library with cargo, for `cmake --install`, add_subdirectory and FetchContent. It defines the targets
# that find_package(shutthebox) does.
cmake_minimum_required(VERSION 3.20)

file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/Cargo.toml" version REGEX "^version = ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" VERSION "${version}")
project(shutthebox VERSION ${VERSION} LANGUAGES C)
# The version in the soname: the major one or, while that is 0, the major and the minor one.
string(REGEX MATCH "^0\\.[0-9]+|^[0-9]+" ABI "${VERSION}")

find_program(SHUTTHEBOX_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" NO_CMAKE_FIND_ROOT_PATH REQUIRED)
set(SHUTTHEBOX_CARGO_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds shutthebox")
set(SHUTTHEBOX_RUST_TARGET "" CACHE STRING "What cargo builds for, if not this machine: aarch64-unknown-linux-gnu, say")
string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" is_top_level)
option(SHUTTHEBOX_INSTALL "Whether cmake --install installs shutthebox" ${is_top_level})

set(target "${SHUTTHEBOX_RUST_TARGET}")
if(NOT target AND MINGW)
    # Rust's own default on Windows is MSVC.
    set(target x86_64-pc-windows-gnu)
elseif(NOT target AND CMAKE_CROSSCOMPILING)
    message(FATAL_ERROR "To cross-compile shutthebox, set SHUTTHEBOX_RUST_TARGET to one of `rustup target list`")
endif()

set(cargo_options --release --locked --package shutthebox-c --target-dir "${SHUTTHEBOX_CARGO_TARGET_DIR}")
if(target)
    list(APPEND cargo_options --target ${target})
endif()
if(CMAKE_CROSSCOMPILING AND NOT MSVC)
    list(APPEND cargo_options --config "target.${target}.linker='${CMAKE_C_COMPILER}'")
endif()

# For each of `static`, `shared` and `import`: what cargo calls it.
set(built "${SHUTTHEBOX_CARGO_TARGET_DIR}/${target}/release")
set(built_static "${built}/libshutthebox_c.a")
set(SYSTEM_LIBRARIES "-lpthread -ldl -lm")
if(target MATCHES "msvc" OR (NOT target AND WIN32))
    set(PLATFORM msvc)
    set(built_static "${built}/shutthebox_c.lib")
    set(built_import "${built}/shutthebox_c.dll.lib")
elseif(target MATCHES "windows")
    set(PLATFORM mingw)
    set(built_import "${built}/libshutthebox_c.dll.a")
elseif(target MATCHES "apple" OR (NOT target AND APPLE))
    set(PLATFORM apple)
    set(built_shared "${built}/libshutthebox_c.dylib")
else()
    set(PLATFORM unix)
    set(built_shared "${built}/libshutthebox_c.so")
endif()

include(bindings/c/package/shutthebox-targets.cmake)
shutthebox_name_libraries(${PLATFORM} ${ABI})
set(libraries static shared)
if(import)
    list(APPEND libraries import)
    set(built_shared "${built}/shutthebox_c.dll")
    set(SYSTEM_LIBRARIES "-lntdll -luserenv -lws2_32 -ldbghelp")
endif()

set(copying "")
set(copies "")
foreach(library IN LISTS libraries)
    set(copy "${PROJECT_BINARY_DIR}/${${library}}")
    list(APPEND copying COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${built_${library}}" "${copy}")
    list(APPEND copies "${copy}")
endforeach()
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/bin" "${PROJECT_BINARY_DIR}/lib")

# Always run: cargo knows best what is out of date.
add_custom_target(shutthebox_cargo ALL
    COMMAND "${SHUTTHEBOX_CARGO}" build ${cargo_options}
    ${copying}
    BYPRODUCTS ${copies}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    VERBATIM)
shutthebox_import("${PROJECT_SOURCE_DIR}/bindings/c/include" "${PROJECT_BINARY_DIR}" ${PLATFORM} ${ABI} GLOBAL)
add_dependencies(shutthebox::static shutthebox_cargo)
add_dependencies(shutthebox::shared shutthebox_cargo)

if(SHUTTHEBOX_INSTALL)
    include(bindings/c/package/install.cmake)
endif()
