/* The data of EIP-4844: blobs, and the file of the setup. */
#ifndef CLI_BLOB_H
#define CLI_BLOB_H

#include "number.h"
#include "records.h"

enum {
    LOG_BLOB_VALUES = 12,
    BLOB_VALUES = 1 << LOG_BLOB_VALUES,
    BLOB_BYTES = BLOB_VALUES * SCALAR_BYTES,
    BLOB_POINT_BYTES = 48 /* of a base, a commitment or a proof */
};

#define BLOB_GROUP ZKILN_BLS12_381_G1
#define BLOB_FIELD ZKILN_BLS12_381_FR
#define BLOB_POINT_FORM ZKILN_FORM_ZCASH_C

/** Turns big-endian values into plain elements. Stops at the first that is not below
 *  the modulus, and returns how many came before it. */
size_t blob_decode(uint8_t *elements, const uint8_t *blob, size_t count);

/** Reads the Lagrange points of a trusted_setup.txt. Its other points need only be hex of the right
 *  length, and the monomial ones at its end may be absent. */
bool blob_read_setup(records *points, const char *path);

#endif
