# Builds the libraries with cargo, and offers them as npctype::static and npctype::shared. npctype::npctype is
# the one that BUILD_SHARED_LIBS picks. `add_subdirectory` and `find_package` give the same targets.
cmake_minimum_required(VERSION 3.20)
project(npctype VERSION 0.1.0 LANGUAGES C)
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

find_program(NPCTYPE_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" "$ENV{USERPROFILE}/.cargo/bin" REQUIRED)
set(NPCTYPE_RUST_TARGET "" CACHE STRING "The Rust target to cross-compile for, such as aarch64-linux-android")

# A debug build of a game also needs an optimized interpreter. `dist` is smaller, but much slower to build.
set(profile release)
if(CMAKE_BUILD_TYPE MATCHES "^(Release|MinSizeRel)$")
  set(profile dist)
endif()
if(DEFINED ENV{NPCTYPE_PROFILE})
  set(profile "$ENV{NPCTYPE_PROFILE}")
endif()
set(target_dir "${CMAKE_CURRENT_BINARY_DIR}/cargo")
if(DEFINED ENV{CARGO_TARGET_DIR})
  file(TO_CMAKE_PATH "$ENV{CARGO_TARGET_DIR}" target_dir)
endif()
string(REGEX REPLACE "^dev$" debug profile_directory "${profile}")
cmake_path(APPEND target_dir ${NPCTYPE_RUST_TARGET} "${profile_directory}" OUTPUT_VARIABLE NPCTYPE_LIB_DIR)
set(NPCTYPE_BIN_DIR "${NPCTYPE_LIB_DIR}")
set(NPCTYPE_INCLUDE_DIR "${CMAKE_CURRENT_SOURCE_DIR}/include")
include(cmake/npctypeTargets.cmake)

# Cargo knows what is out of date, so it always runs.
add_custom_target(npctype_cargo ALL
  COMMAND "${NPCTYPE_CARGO}" build --manifest-path "${CMAKE_CURRENT_SOURCE_DIR}/Cargo.toml" --profile "${profile}"
          --target-dir "${target_dir}" $<$<BOOL:${NPCTYPE_RUST_TARGET}>:--target=${NPCTYPE_RUST_TARGET}>
  BYPRODUCTS "${npctype_static_file}" "${npctype_shared_file}" ${npctype_import_file}
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" COMMAND_EXPAND_LISTS VERBATIM USES_TERMINAL)
add_dependencies(npctype::static npctype_cargo)
add_dependencies(npctype::shared npctype_cargo)

set(config_dir "${CMAKE_INSTALL_LIBDIR}/cmake/npctype")
configure_package_config_file(cmake/npctypeConfig.cmake.in npctypeConfig.cmake
  INSTALL_DESTINATION "${config_dir}" PATH_VARS CMAKE_INSTALL_BINDIR CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR)
write_basic_package_version_file(npctypeConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/npctypeTargets.cmake "${CMAKE_CURRENT_BINARY_DIR}/npctypeConfig.cmake"
              "${CMAKE_CURRENT_BINARY_DIR}/npctypeConfigVersion.cmake" DESTINATION "${config_dir}")
install(DIRECTORY include/ TYPE INCLUDE)
install(FILES "${npctype_static_file}" ${npctype_import_file} TYPE LIB)
if(WIN32)
  install(PROGRAMS "${npctype_shared_file}" TYPE BIN)
else()
  install(PROGRAMS "${npctype_shared_file}" TYPE LIB)
endif()
