/* Records of field arithmetic, point encodings and MSMs. */
#include <string.h>

#include "replay.h"
#include "tests/model/forms.h"

void replay_group(replay *run, record *r)
{
    run->group = NULL;
    run->group = read_group(r);
}

static void require_point(record *r, const model_group *group, zkiln_form form, const uint8_t *got,
                          model_point point)
{
    uint8_t expected[ZKILN_MAX_POINT_BYTES];

    point_encode(group, form, expected, point);
    if (memcmp(got, expected, form_point_bytes(group, form)) != 0)
        record_fail(r, "wrong point, as %s", form_of(form)->name);
}

void require_msm(replay *run, record *r, const model_group *group, zkiln_view bases,
                 const uint8_t *scalars, uint32_t flags, zkiln_form result_form, model_point sum)
{
    const zkiln_options options = {.flags = flags};
    uint8_t result[ZKILN_MAX_POINT_BYTES];

    memset(result, 0xff, sizeof result);
    require_ok(r, zkiln_msm(run->device, group->id, zkiln_host_view(result, 1, result_form), bases,
                            zkiln_host_view(scalars, bases.count, ZKILN_FORM_PLAIN), &options,
                            &r->error));
    require_point(r, group, result_form, result, sum);
}

static zkiln_view encode_points(const model_group *group, zkiln_form form,
                                const model_point *points, size_t count)
{
    const size_t point_bytes = form_point_bytes(group, form);
    uint8_t *bytes = scope_alloc(count * point_bytes);

    for (size_t i = 0; i < count; i++)
        point_encode(group, form, bytes + i * point_bytes, points[i]);
    return zkiln_host_view(bytes, count, form);
}

/* Once from plain coordinates with no promise, and once as snarkVM would call. */
void replay_case(replay *run, record *r)
{
    const model_group *group = run->group;

    if (group == NULL)
        record_fail(r, "a case needs a \"group\" record before it");
    read_word(r); /* the name */

    const size_t count = read_count(r);
    const bool in_subgroup = strchr(read_word(r), 'o') == NULL;
    uint8_t *scalars = scope_alloc(count * SCALAR_BYTES);
    model_point *bases = SCOPE_ARRAY(model_point, count);

    for (size_t i = 0; i < count; i++) {
        record_continue(r, "term");
        number_store(scalars + i * SCALAR_BYTES, SCALAR_BYTES, read_number(r, 8 * SCALAR_BYTES));
        bases[i] = read_point(r, group);
    }
    record_continue(r, "sum");

    const model_point sum = read_point(r, group);
    require_msm(run, r, group, encode_points(group, ZKILN_FORM_PLAIN_AFFINE, bases, count), scalars,
                0, ZKILN_FORM_PLAIN_AFFINE, sum);
    require_msm(run, r, group, encode_points(group, ZKILN_FORM_FLAG01, bases, count), scalars,
                in_subgroup ? ZKILN_IN_SUBGROUP : 0, ZKILN_FORM_JACOBIAN, sum);
}

static zkiln_form read_form(record *r, const model_group *group)
{
    const char *name = read_word(r);

    for (zkiln_form form = 1; zkiln_form_name(form) != NULL; form++)
        if (strcmp(name, zkiln_form_name(form)) == 0 && zkiln_point_bytes(group->id, form) != 0)
            return form;
    record_fail(r, "the group has no form \"%s\"", name);
}

static zkiln_status convert(replay *run, record *r, const model_group *group, uint8_t *result,
                            zkiln_form result_form, zkiln_view point, uint32_t flags)
{
    const zkiln_options options = {.flags = flags};

    return zkiln_point_map(run->device, group->id, ZKILN_POINT_CONVERT,
                           zkiln_host_view(result, 1, result_form), point, point, &options,
                           &r->error);
}

void replay_enc(replay *run, record *r)
{
    const model_group *group = read_group(r);
    const zkiln_form form = read_form(r, group), plain = ZKILN_FORM_PLAIN_AFFINE;
    const size_t length = zkiln_point_bytes(group->id, form);
    const uint8_t *bytes = read_exact_bytes(r, length);
    const model_point point = read_point(r, group);
    uint8_t decoded[ZKILN_MAX_POINT_BYTES], encoded[ZKILN_MAX_POINT_BYTES];

    require_ok(r, convert(run, r, group, decoded, plain, zkiln_host_view(bytes, 1, form), 0));
    require_point(r, group, plain, decoded, point);
    require_ok(r, convert(run, r, group, encoded, form, zkiln_host_view(decoded, 1, plain), 0));
    if (form == ZKILN_FORM_JACOBIAN) /* the record may have any Z */
        require_point(r, group, form, encoded, point);
    else
        require_bytes(r, "encoding", encoded, bytes, length);
}

void replay_bad(replay *run, record *r)
{
    const model_group *group = read_group(r);
    const zkiln_form form = read_form(r, group);
    const byte_string bytes = read_bytes(r);
    uint8_t decoded[ZKILN_MAX_POINT_BYTES];

    read_word(r); /* the name */
    /* A view has no length in bytes: a caller refuses a wrong one by asking for the right one. */
    if (bytes.length == zkiln_point_bytes(group->id, form))
        require_status(r, ZKILN_ERR_DATA,
                       convert(run, r, group, decoded, ZKILN_FORM_PLAIN_AFFINE,
                               zkiln_host_view(bytes.data, 1, form), ZKILN_CHECK_SUBGROUP));
}

static zkiln_field read_field(record *r)
{
    const char *name = read_word(r);

    for (zkiln_field id = 1; zkiln_field_describe(id) != NULL; id++)
        if (strcmp(name, zkiln_field_describe(id)->name) == 0)
            return id;
    record_fail(r, "unknown field \"%s\"", name);
}

void replay_mont(replay *run, record *r)
{
    static const struct {
        zkiln_field_op op;
        const char *name;
    } columns[] = {{ZKILN_FIELD_ADD, "sum"},
                   {ZKILN_FIELD_SUB, "difference"},
                   {ZKILN_FIELD_MUL, "product"},
                   {ZKILN_FIELD_SQUARE, "square"},
                   {ZKILN_FIELD_INVERT, "inverse"}};
    const zkiln_form form = ZKILN_FORM_MONTGOMERY;
    const zkiln_field field = read_field(r);
    const unsigned bytes = zkiln_field_describe(field)->bytes;
    const zkiln_view a = zkiln_host_view(read_items(r, 1, bytes), 1, form);
    const zkiln_view b = zkiln_host_view(read_items(r, 1, bytes), 1, form);
    uint8_t result[NUMBER_BYTES];

    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        require_ok(r, zkiln_field_map(run->device, field, columns[i].op,
                                      zkiln_host_view(result, 1, form), a, b, NULL, &r->error));
        require_bytes(r, columns[i].name, result, read_items(r, 1, bytes), bytes);
    }
}
