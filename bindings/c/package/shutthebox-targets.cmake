# A platform is one of unix, apple, mingw and msvc. `abi` is the version in the soname.

# Sets where the libraries are under a prefix: `static`, `shared` and, on Windows, the `import` library of that.
macro(shutthebox_name_libraries platform abi)
    set(static "lib/libshutthebox.a")
    set(import "")
    if("${platform}" STREQUAL "unix")
        set(shared "lib/libshutthebox.so.${abi}")
    elseif("${platform}" STREQUAL "apple")
        set(shared "lib/libshutthebox.${abi}.dylib")
    else()
        # The import library has this name in it.
        set(shared "bin/shutthebox_c.dll")
        set(import "lib/libshutthebox.dll.a")
    endif()
    if("${platform}" STREQUAL "msvc")
        set(static "lib/shutthebox.lib")
        set(import "lib/shutthebox.dll.lib")
    endif()
endmacro()

# Defines shutthebox::static, shutthebox::shared and shutthebox::shutthebox, which is the static library unless
# BUILD_SHARED_LIBS is on. Further arguments, such as GLOBAL, go to add_library.
function(shutthebox_import include_dir prefix platform abi)
    shutthebox_name_libraries(${platform} ${abi})
    add_library(shutthebox::static STATIC IMPORTED ${ARGN})
    add_library(shutthebox::shared SHARED IMPORTED ${ARGN})
    set_property(TARGET shutthebox::static PROPERTY IMPORTED_LOCATION "${prefix}/${static}")
    set_property(TARGET shutthebox::shared PROPERTY IMPORTED_LOCATION "${prefix}/${shared}")
    set_property(TARGET shutthebox::static shutthebox::shared PROPERTY INTERFACE_INCLUDE_DIRECTORIES "${include_dir}")

    # The static library needs those of the system that Rust's standard library does.
    if(import)
        set_property(TARGET shutthebox::static PROPERTY INTERFACE_LINK_LIBRARIES ntdll userenv ws2_32 dbghelp)
        set_property(TARGET shutthebox::shared PROPERTY IMPORTED_IMPLIB "${prefix}/${import}")
    else()
        set_property(TARGET shutthebox::static PROPERTY INTERFACE_LINK_LIBRARIES pthread ${CMAKE_DL_LIBS} m)
        get_filename_component(soname "${shared}" NAME)
        if(platform STREQUAL "apple")
            set(soname "@rpath/${soname}")
        endif()
        set_property(TARGET shutthebox::shared PROPERTY IMPORTED_SONAME "${soname}")
    endif()

    # Asking for it in a project without C++ would be an error.
    if(CMAKE_CXX_COMPILER_LOADED)
        set_property(TARGET shutthebox::static shutthebox::shared PROPERTY INTERFACE_COMPILE_FEATURES cxx_std_17)
    endif()

    add_library(shutthebox::shutthebox INTERFACE IMPORTED ${ARGN})
    if(BUILD_SHARED_LIBS)
        set_property(TARGET shutthebox::shutthebox PROPERTY INTERFACE_LINK_LIBRARIES shutthebox::shared)
    else()
        set_property(TARGET shutthebox::shutthebox PROPERTY INTERFACE_LINK_LIBRARIES shutthebox::static)
    endif()
endfunction()
