/* `srs` records: MSMs over the powers of Aleo's setup, with scalars that a rule generates. */
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "replay.h"
#include "tests/support/random.h"

enum { SETUP_POINT_BYTES = 96 };

typedef enum rule { RAND256, RAND252, SAME, U64, BIT, MOD, TOP } rule;

static const char *const RULE_NAMES[] = {"rand256", "rand252", "same", "u64", "bit", "mod", "top"};

static number next_scalar(const model_field *fr, rule by, uint64_t seed)
{
    switch (by) {
    case RAND256:
        return random_number(256);
    case SAME:
        random_seed(seed);
        return random_number(252);
    case RAND252:
        return random_number(252);
    case BIT:
        return random_number(1);
    case TOP:
        return field_sub(fr, field_from_int(fr, -1), random_number(64));
    default: /* one word, which is below the modulus already */
        return random_number(64);
    }
}

/* The first points of the setup, whose file starts with their 8-byte count. */
static uint8_t *load_setup(record *r, size_t count)
{
    const char *folder = getenv("ZKILN_VECTORS");
    uint8_t *points = scope_alloc(count * SETUP_POINT_BYTES);
    char path[PATH_MAX];
    uint64_t available;

    snprintf(path, sizeof path, "%s/aleo-srs/powers-of-beta-15.usrs",
             folder != NULL && folder[0] != '\0' ? folder : "../shared/vectors");

    FILE *file = fopen(path, "rb");
    if (file == NULL)
        record_fail(r, "%s: %s (set ZKILN_VECTORS)", path, strerror(errno));

    const bool complete = fread(&available, sizeof available, 1, file) == 1 && available >= count &&
                          fread(points, SETUP_POINT_BYTES, count, file) == count;
    fclose(file);
    if (!complete)
        record_fail(r, "%s has fewer than %zu points", path, count);
    return points;
}

/* Once straight from the file's bytes, and once as a sub-range of prepared bases. */
void replay_srs(replay *run, record *r)
{
    const model_group *group = group_of(ZKILN_BLS12_377_G1);
    const zkiln_form form = ZKILN_FORM_SNARKVM_U;
    const rule by = (rule)read_choice(r, RULE_NAMES, COUNT_OF(RULE_NAMES));
    const uint64_t seed = read_decimal(r, UINT64_MAX);
    const size_t first = read_count(r);
    const size_t count = read_count(r);
    const model_point sum = read_point(r, group);
    const uint8_t *points = load_setup(r, first + count);
    uint8_t *scalars = scope_alloc(count * SCALAR_BYTES);
    const zkiln_options promise = {.flags = ZKILN_IN_SUBGROUP};
    const uint64_t table_bytes = 3 * (first + count) * SETUP_POINT_BYTES;
    zkiln_bases *prepared;

    random_seed(seed);
    for (size_t i = 0; i < count; i++)
        number_store(scalars + i * SCALAR_BYTES, SCALAR_BYTES,
                     next_scalar(group->scalars, by, seed));
    require_msm(run, r, group, zkiln_host_view(points + first * SETUP_POINT_BYTES, count, form),
                scalars, 0, ZKILN_FORM_PLAIN_AFFINE, sum);

    require_ok(r, zkiln_bases_prepare(run->device, &prepared, group->id,
                                      zkiln_host_view(points, first + count, form), table_bytes,
                                      &promise, &r->error));
    scope_own_bases(prepared);
    require_msm(run, r, group, zkiln_bases_view(prepared, first, count), scalars, promise.flags,
                ZKILN_FORM_JACOBIAN, sum);
}
