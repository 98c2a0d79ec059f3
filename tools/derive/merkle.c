/* The schemes of Merkle trees. */
#include "tools/derive/derive.h"
#include "tools/derive/poseidon2.h"

static const struct scheme_entry {
    const char *instance, *name, *field, *row_permutation;
    uint32_t rate;
    const char *node_permutation, *rules;
} schemes[] = {
#define ZK_MERKLE(instance, id, name, field, rows, rate, nodes, rules)                             \
    {#instance, name, #field, #rows, rate, #nodes, #rules},
#include "params/merkle.def"
};

bool print_tree_scheme(const char *instance, bool params)
{
    const struct scheme_entry *scheme = params ? NULL : FIND(schemes, instance);
    if (!scheme)
        return false;
    const field element = field_named(scheme->field);
    const field cell = field_named(permutation_field(scheme->node_permutation));
    printf("#define INSTANCE_NAME \"%s\"\n", scheme->name);
    printf("#define MERKLE_RATE %" PRIu32 "\n", scheme->rate);
    printf("#define MERKLE_RULES MERKLE_%s\n", scheme->rules);
    print_field_use(&element, "element", "ELEMENT");
    print_field_use(&cell, "cell", "CELL");
    print_permutation_use(scheme->row_permutation, "sponge", "cell");
    print_permutation_use(scheme->node_permutation, "node", "cell");
    return true;
}
