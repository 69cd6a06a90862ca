# The C and C++ examples and tests, as strictly as GCC and Clang can check them.
cmake_minimum_required(VERSION 3.20)
project(npctype_examples LANGUAGES C CXX)
add_subdirectory(../c npctype)

set(CMAKE_C_STANDARD 99)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_NO_SYSTEM_FROM_IMPORTED ON)
set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
add_compile_options(-g -pedantic -Wall -Wextra -Wshadow -Wconversion -Wundef -Werror -ffp-contract=off ${sanitizers}
                    "$<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions;-fno-rtti>")
add_link_options(${sanitizers})

function(program name source library)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE npctype::${library} m)
endfunction()

program(arena_c arena/arena.c static)
program(arena_cpp arena/arena.cpp shared)
program(crowd_c crowd/crowd.c shared)
program(test_misuse ../c/tests/misuse.c shared)
program(test_features ../c/tests/features.cpp shared)
