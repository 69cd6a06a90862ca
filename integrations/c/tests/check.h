/* Assertions for the C and C++ tests, which run in this directory. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <npctype.h>

static void require(bool condition, const char *expression, const char *file, int line) {
    if (condition) return;
    fprintf(stderr, "%s:%d: %s\n  the last error: %s\n", file, line, expression, npctype_last_error());
    exit(EXIT_FAILURE);
}

#define CHECK(...) require((bool)(__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)
