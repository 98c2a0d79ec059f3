/* Polynomials and the extension fields, against schoolbook arithmetic, and KZG. */
#include "../trial/known_kzg.h"
#include "../trial/known_vectors.h"
#include "selftest.h"

enum { LEVEL = 11, BLOBS = 3, BLOB_LENGTH = 64 };

static bool check_vectors(trial *t, vector_op op, zkiln_field field)
{
    const zkiln_form form = ((uint32_t)op + field) % 2 ? ZKILN_FORM_PLAIN : ZKILN_FORM_MONTGOMERY;
    known_vectors known;

    return known_vectors_make(t, &known, (vector_case){op, field, form}, LEVEL) &&
           known_vectors_run(t, &known) && known_vectors_check(t, &known);
}

static bool check_kzg(trial *t, bool prove)
{
    known_kzg known;

    return known_kzg_make(t, &known, prove, BLOBS, BLOB_LENGTH, 0) && known_kzg_run(t, &known) &&
           known_kzg_check(t, &known);
}

/* fields.c has the element-wise operations of the prime fields. */
static bool applies(vector_op op, zkiln_field field)
{
    uint8_t root[NUMBER_MAX_BYTES];

    if (op == VECTOR_FOLD || op == VECTOR_PRODUCT)
        return zkiln_root_of_unity(field, ZKILN_ROOTS_USUAL, LEVEL + 1,
                                   zkiln_host_view(root, 1, ZKILN_FORM_PLAIN), NULL) == ZKILN_OK;
    return op == VECTOR_EVALUATE || op == VECTOR_DIVIDE || zkiln_field_describe(field)->degree > 1;
}

void selftest_polynomials(suite *checks)
{
    static const char *const names[VECTOR_OP_COUNT] = {
        [VECTOR_ADD] = "add",
        [VECTOR_MUL] = "multiply",
        [VECTOR_SCALE] = "scale",
        [VECTOR_CONVERT] = "convert",
        [VECTOR_INVERT] = "invert",
        [VECTOR_EVALUATE] = "evaluate",
        [VECTOR_DIVIDE] = "divide",
        [VECTOR_COMBINE_COLUMN_MAJOR] = "combine column-major",
        [VECTOR_COMBINE_ROW_MAJOR] = "combine row-major",
        [VECTOR_FOLD] = "fold",
        [VECTOR_PRODUCT] = "multiply"};

    for (zkiln_field field = 1; zkiln_field_describe(field); field++)
        for (vector_op op = 0; op < VECTOR_OP_COUNT; op++)
            if (applies(op, field) &&
                check_begin(checks, "%s %s %s", op < VECTOR_EVALUATE ? "field" : "polynomial",
                            zkiln_field_describe(field)->name, names[op]))
                check_end(checks, check_vectors(&checks->current, op, field));
    for (int prove = 0; prove < 2; prove++)
        if (check_begin(checks, "kzg %s", prove ? "prove" : "commit"))
            check_end(checks, check_kzg(&checks->current, prove));
}
