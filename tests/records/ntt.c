/* Records of roots of unity, transforms and extensions. */
#include <string.h>

#include "replay.h"
#include "tests/support/random.h"

/* Longer outputs are not listed, and an input of more than this would not be made in good time. */
enum { MOST_LISTED = 16, MOST_BITS = 26 };

static const model_field *read_field(record *r)
{
    const char *name = read_word(r);

    for (zkiln_field id = 1; id <= (zkiln_field)FIELD_COUNT; id++)
        if (strcmp(name, field_of(id)->name) == 0)
            return field_of(id);
    record_fail(r, "unknown field \"%s\"", name);
}

static zkiln_roots read_roots(record *r)
{
    const char *name = read_word(r);

    for (zkiln_roots id = 1; zkiln_roots_name(id) != NULL; id++)
        if (strcmp(name, zkiln_roots_name(id)) == 0)
            return id;
    record_fail(r, "unknown prover \"%s\"", name);
}

void replay_root(replay *run, record *r)
{
    const zkiln_roots roots = read_roots(r);
    const model_field *field = read_field(r);
    uint8_t root[NUMBER_BYTES];

    (void)run;
    require_ok(r, zkiln_root_of_unity(field->id, roots, read_count(r),
                                      zkiln_host_view(root, 1, ZKILN_FORM_PLAIN), &r->error));
    require_bytes(r, "root", root, read_items(r, 1, field->bytes), field->bytes);
}

static zkiln_view read_element(record *r, const model_field *field)
{
    return zkiln_host_view(read_items(r, 1, field->bytes), 1, ZKILN_FORM_PLAIN);
}

static zkiln_matrix new_column(const model_field *field, uint64_t height)
{
    return (zkiln_matrix){
        zkiln_host_view(scope_alloc(height * field->bytes), height, ZKILN_FORM_PLAIN), height, 1,
        .major = ZKILN_COLUMN_MAJOR};
}

static void fill_from_seed(const model_field *field, zkiln_matrix column, uint64_t seed)
{
    random_seed(seed);
    for (uint64_t i = 0; i < column.height; i++)
        number_store((uint8_t *)column.elements.data + i * field->bytes, field->bytes,
                     field->bytes == SCALAR_BYTES ? random_number(252)
                                                  : field_reduce(field, random_number(64)));
}

static uint64_t fnv1a(const uint8_t *bytes, size_t count)
{
    uint64_t hash = 0xcbf29ce484222325;

    for (size_t i = 0; i < count; i++)
        hash = (hash ^ bytes[i]) * 0x100000001b3;
    return hash;
}

static void require_listed(record *r, const char *keyword, zkiln_matrix column, unsigned bytes)
{
    for (uint64_t i = 0; i < column.height; i++) {
        record_continue(r, keyword);
        require_bytes(r, keyword, (const uint8_t *)column.elements.data + i * bytes,
                      read_items(r, 1, bytes), bytes);
    }
}

void replay_ntt(replay *run, record *r)
{
    static const char *const kinds[] = {"fwd", "inv", "lde"};
    static __typeof__(zkiln_ntt) *const calls[] = {zkiln_ntt, zkiln_inverse_ntt, zkiln_lde};
    static const char *const orders[] = {"NN", "NR", "RN", "RR"};
    const model_field *field = read_field(r);
    const unsigned bytes = field->bytes;
    const size_t kind = read_choice(r, kinds, COUNT_OF(kinds));
    zkiln_ntt_params params = {.order = (zkiln_order)read_choice(r, orders, COUNT_OF(orders))};
    const uint64_t bits = read_decimal(r, MOST_BITS);
    const zkiln_matrix input = new_column(field, UINT64_C(1) << bits);
    const zkiln_matrix output =
        new_column(field, input.height << read_decimal(r, MOST_BITS - bits));

    params.root = read_element(r, field);
    params.shift = read_element(r, field);
    fill_from_seed(field, input, read_decimal(r, UINT64_MAX));
    require_ok(r, calls[kind](run->device, field->id, output, input, &params, NULL, &r->error));

    const uint8_t *values = output.elements.data;
    const uint64_t hash = fnv1a(values, output.height * bytes);
    require_bytes(r, "hash", &hash, read_items(r, 1, sizeof hash), sizeof hash);
    require_bytes(r, "first", values, read_items(r, 1, bytes), bytes);
    require_bytes(r, "last", values + (output.height - 1) * bytes, read_items(r, 1, bytes), bytes);
    if (output.height <= MOST_LISTED) {
        require_listed(r, "in", input, bytes);
        require_listed(r, "out", output, bytes);
    }
}
