# Builds Kerf from source with cargo, for FetchContent and add_subdirectory. It gives the same
# targets as find_package(Kerf): Kerf::kerf and Kerf::static.
cmake_minimum_required(VERSION 3.16...3.31)
project(Kerf LANGUAGES NONE)
include(bindings/cmake/KerfTargets.cmake)

option(KERF_OPTIMIZE "Optimise Kerf, whatever the build type" ON)
set(KERF_CARGO_TARGET_DIR "${CMAKE_CURRENT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")
find_program(KERF_CARGO cargo HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin"
  NO_CMAKE_FIND_ROOT_PATH)
if(NOT KERF_CARGO)
  message(FATAL_ERROR "Building Kerf from source needs Rust's cargo. Install it, or use the SDK.")
endif()

kerf_target_platform(platform)
set(options --target "${platform}" --out "${CMAKE_CURRENT_BINARY_DIR}")
if(NOT KERF_OPTIMIZE)
  list(APPEND options --quick)
endif()
kerf_library_files("${CMAKE_CURRENT_BINARY_DIR}/${platform}")
file(GLOB_RECURSE sources src/*.rs xtask/src/*.rs)
# Make names a job server that it does not pass on, and cargo would warn of that.
add_custom_command(
  OUTPUT ${kerf_static_file} ${kerf_shared_file} ${kerf_import_file}
  COMMAND "${CMAKE_COMMAND}" -E env --unset=MAKEFLAGS --unset=MFLAGS
          "CARGO_TARGET_DIR=${KERF_CARGO_TARGET_DIR}"
          "${KERF_CARGO}" xtask library ${options}
  DEPENDS ${sources} Cargo.toml Cargo.lock build.rs
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  COMMENT "Building Kerf for ${platform}"
  USES_TERMINAL VERBATIM)
add_custom_target(kerf_libraries DEPENDS ${kerf_static_file})

kerf_add_targets(
  "${CMAKE_CURRENT_SOURCE_DIR}/include;${CMAKE_CURRENT_SOURCE_DIR}/bindings/cpp" GLOBAL)
add_dependencies(Kerf::static kerf_libraries)
if(TARGET Kerf::kerf)
  add_dependencies(Kerf::kerf kerf_libraries)
endif()
