# The targets, for files in NPCTYPE_LIB_DIR, NPCTYPE_BIN_DIR and NPCTYPE_INCLUDE_DIR: cargo's or installed ones.
set(npctype_static_file "${NPCTYPE_LIB_DIR}/${CMAKE_STATIC_LIBRARY_PREFIX}npctype_c${CMAKE_STATIC_LIBRARY_SUFFIX}")
if(WIN32)
  set(npctype_shared_file "${NPCTYPE_BIN_DIR}/npctype_c.dll")
  set(npctype_import_file "${NPCTYPE_LIB_DIR}/npctype_c.dll.lib")
  if(MINGW)
    set(npctype_import_file "${NPCTYPE_LIB_DIR}/libnpctype_c.dll.a")
  endif()
  set(npctype_system_libraries ntdll userenv ws2_32 dbghelp)
else()
  set(npctype_shared_file "${NPCTYPE_LIB_DIR}/libnpctype_c${CMAKE_SHARED_LIBRARY_SUFFIX}")
  set(npctype_import_file "")
  find_package(Threads REQUIRED)
  set(npctype_system_libraries ${CMAKE_THREAD_LIBS_INIT} ${CMAKE_DL_LIBS} m)
endif()

add_library(npctype::static STATIC IMPORTED GLOBAL)
set_target_properties(npctype::static PROPERTIES
  IMPORTED_LOCATION "${npctype_static_file}"
  INTERFACE_INCLUDE_DIRECTORIES "${NPCTYPE_INCLUDE_DIR}"
  INTERFACE_LINK_LIBRARIES "${npctype_system_libraries}")

add_library(npctype::shared SHARED IMPORTED GLOBAL)
set_target_properties(npctype::shared PROPERTIES
  IMPORTED_LOCATION "${npctype_shared_file}"
  IMPORTED_IMPLIB "${npctype_import_file}"
  IMPORTED_NO_SONAME TRUE
  INTERFACE_INCLUDE_DIRECTORIES "${NPCTYPE_INCLUDE_DIR}")

add_library(npctype::npctype INTERFACE IMPORTED GLOBAL)
if(BUILD_SHARED_LIBS)
  target_link_libraries(npctype::npctype INTERFACE npctype::shared)
else()
  target_link_libraries(npctype::npctype INTERFACE npctype::static)
endif()
