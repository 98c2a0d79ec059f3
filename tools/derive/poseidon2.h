/* For the instances that are built on a Poseidon2 permutation. */
#ifndef ZK_DERIVE_POSEIDON2_H
#define ZK_DERIVE_POSEIDON2_H

/* The instance of a permutation's field. */
const char *permutation_field(const char *instance);

/* Instantiates a permutation under a name, over the field that is instantiated as `cell`. */
void print_permutation_use(const char *instance, const char *name, const char *cell);

#endif
