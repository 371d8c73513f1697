# The shared cases in C and a game in C++, linked both ways, as tests that ctest runs on any platform. It takes the
# installed library, or with FROM_SOURCE this checkout.
cmake_minimum_required(VERSION 3.20)
project(platforms LANGUAGES C CXX)
enable_testing()
set(CMAKE_C_STANDARD 11)

get_filename_component(tests "${PROJECT_SOURCE_DIR}" DIRECTORY)
if(FROM_SOURCE)
    add_subdirectory("${tests}/.." shutthebox)
else()
    find_package(shutthebox REQUIRED)
endif()
file(GLOB cases "${tests}/cases/*.txt" "${tests}/fixtures/contents.txt")

foreach(library static shared)
    add_executable(c-${library} "${tests}/c/cases.c")
    add_executable(cpp-${library} "${tests}/c/cpp_game.cpp")
    target_link_libraries(c-${library} PRIVATE shutthebox::${library})
    target_link_libraries(cpp-${library} PRIVATE shutthebox::${library})
    add_test(NAME c-${library} COMMAND c-${library} ${cases})
    add_test(NAME cpp-${library} COMMAND cpp-${library})
endforeach()

if(WIN32)
    add_custom_command(TARGET c-shared POST_BUILD
        COMMAND "${CMAKE_COMMAND}" -E copy "$<TARGET_FILE:shutthebox::shared>" "$<TARGET_FILE_DIR:c-shared>")
endif()
