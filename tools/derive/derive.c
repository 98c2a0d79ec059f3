/* Turns the lists in params/ into kernel headers, at build time.
 *
 *   derive INSTANCE instance   prints what a module for that field, group or challenger includes
 *   derive INSTANCE params     prints the constants of a field or a permutation
 */
#include "tools/derive/derive.h"

int differs(const void *instance, const void *entry)
{
    return strcmp(instance, *(const char *const *)entry);
}

void require(const void *entry, const char *instance)
{
    if (!entry) {
        fprintf(stderr, "derive: params/ does not list %s\n", instance);
        exit(EXIT_FAILURE);
    }
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fprintf(stderr, "usage: derive INSTANCE instance|params\n");
        return EXIT_FAILURE;
    }
    const char *instance = argv[1];
    const bool params = strcmp(argv[2], "params") == 0;

    printf("/* Derived from params/ by tools/derive. */\n");
    if (!params)
        printf("#define INSTANCE %s\n", instance);
    if (!print_field(instance, params) && !print_group(instance, params) &&
        !print_poseidon2(instance, params) && !print_tree_scheme(instance, params))
        require(NULL, instance);
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
