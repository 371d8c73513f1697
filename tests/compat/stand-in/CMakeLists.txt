# Stands in for the release's CMakeLists.txt in target/compat, so that the release's manual gets today's build.
get_filename_component(here "${CMAKE_CURRENT_SOURCE_DIR}" REALPATH)
add_subdirectory("${here}/../.." today)
