/* Blobs, on a setup whose secret t is known. Commitments and proofs are then known multiples of the
 * generator: f(t), and at the point z = t - 1, f(t) - f(z). */
#ifndef CLI_KNOWN_KZG_H
#define CLI_KNOWN_KZG_H

#include "../blob.h"
#include "trial.h"

typedef struct known_kzg {
    zkiln_kzg setup;
    bool prove;
    uint64_t count;
    uint8_t *blobs; /* as EIP-4844 has them */
    uint8_t point[SCALAR_BYTES];
    uint8_t *elements, *results, *values, *wanted_results, *wanted_values;
} known_kzg;

/** Makes `count` blobs of `length` values, a power of two. */
bool known_kzg_make(trial *t, known_kzg *known, bool prove, uint64_t count, uint64_t length,
                    uint64_t table_bytes);

/* These two take a known_kzg. A run starts from the blobs' bytes, and the check wipes its results.
 */
bool known_kzg_run(trial *t, void *context);
bool known_kzg_check(trial *t, void *context);

#endif
