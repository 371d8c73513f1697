# Defines shutthebox::static, shutthebox::shared and shutthebox::shutthebox, which is the static library unless
# BUILD_SHARED_LIBS is on. Further arguments, such as GLOBAL, go to add_library.
function(shutthebox_import include_dir library_dir major)
    if(APPLE)
        set(file "libshutthebox.${major}.dylib")
        set(soname "@rpath/${file}")
    else()
        set(file "libshutthebox.so.${major}")
        set(soname "${file}")
    endif()

    add_library(shutthebox::static STATIC IMPORTED ${ARGN})
    set_target_properties(shutthebox::static PROPERTIES
        IMPORTED_LOCATION "${library_dir}/libshutthebox.a"
        INTERFACE_INCLUDE_DIRECTORIES "${include_dir}"
        INTERFACE_LINK_LIBRARIES "pthread;${CMAKE_DL_LIBS};m")

    add_library(shutthebox::shared SHARED IMPORTED ${ARGN})
    set_target_properties(shutthebox::shared PROPERTIES
        IMPORTED_LOCATION "${library_dir}/${file}"
        IMPORTED_SONAME "${soname}"
        INTERFACE_INCLUDE_DIRECTORIES "${include_dir}")

    # Asking for it in a project without C++ would be an error.
    if(CMAKE_CXX_COMPILER_LOADED)
        set_target_properties(shutthebox::static shutthebox::shared PROPERTIES INTERFACE_COMPILE_FEATURES cxx_std_17)
    endif()

    add_library(shutthebox::shutthebox INTERFACE IMPORTED ${ARGN})
    if(BUILD_SHARED_LIBS)
        set_target_properties(shutthebox::shutthebox PROPERTIES INTERFACE_LINK_LIBRARIES shutthebox::shared)
    else()
        set_target_properties(shutthebox::shutthebox PROPERTIES INTERFACE_LINK_LIBRARIES shutthebox::static)
    endif()
endfunction()
