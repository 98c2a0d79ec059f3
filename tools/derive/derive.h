/* What the parts of the program share. Each print_* function prints one generated header for an
 * instance of its lists, and returns false if it has no such instance. */
#ifndef ZK_DERIVE_DERIVE_H
#define ZK_DERIVE_DERIVE_H

#include "tools/derive/number.h"

#include <inttypes.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* The entry of a list, or NULL. Each entry starts with its instance's name. */
#define FIND(list, instance) lfind(instance, list, &(size_t){COUNT(list)}, sizeof *(list), differs)

int differs(const void *instance, const void *entry);

/* Ends the program if there is no entry. */
void require(const void *entry, const char *instance);

typedef struct {
    const struct field_entry *entry;
    number p;
    uint32_t words;
} field;

field field_named(const char *instance);
number to_montgomery(const field *f, number a);

/* Defines a macro as the words of `count` numbers, or of one. */
void define_words(const char *macro, const field *f, const number *values, uint32_t count);
void define_number(const char *macro, const field *f, number value);

/* Instantiates a field under a name, and tells the host which field that is. */
void print_field_use(const field *f, const char *name, const char *role);

/* `params` chooses the constants of a field or a permutation, rather than a module's header. */
bool print_field(const char *instance, bool params);
bool print_group(const char *instance, bool params);
bool print_poseidon2(const char *instance, bool params);
bool print_tree_scheme(const char *instance, bool params);

#endif
