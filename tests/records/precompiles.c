/* `call` records: Ethereum's precompiles of EIP-196, EIP-2537 and EIP-2539.
 *
 * The framing (lengths, padding, byte order) is undone here. Whether the coordinates are in range,
 * on the curve and in the subgroup is for the library to say.
 */
#include <string.h>

#include "replay.h"

typedef enum operation { ADD, MUL, MSM } operation;
typedef enum verdict { BAD_LENGTH, BAD_PADDING, BAD_POINT, ACCEPTED } verdict;

typedef struct precompile {
    const model_group *group;
    operation operation;
    bool eip196; /* no padding, c1 before c0, and input of any length */
    size_t element_bytes, word_bytes, words_in_point;
} precompile;

static precompile read_precompile(record *r)
{
    const model_group *group = read_group(r);
    const model_field *fq = group->coordinates.base;
    const bool eip196 = fq->id == ZKILN_BN254_FQ;

    return (precompile){
        .group = group,
        .operation = (operation)read_choice(r, (const char *[]){"add", "mul", "msm"}, 3),
        .eip196 = eip196,
        .element_bytes = fq->bytes,
        .word_bytes = eip196 ? 32 : 64,
        .words_in_point = 2UL * group->coordinates.degree,
    };
}

/* From big-endian words to ZKILN_FORM_PLAIN_AFFINE. False if their padding is not zero. */
static bool unframe_point(const precompile *p, uint8_t *point, const uint8_t *words)
{
    const size_t padding = p->word_bytes - p->element_bytes;
    const size_t swap = p->eip196 && p->words_in_point == 4;

    for (size_t i = 0; i < p->words_in_point; i++) {
        const uint8_t *word = words + (i ^ swap) * p->word_bytes;
        uint8_t *element = point + i * p->element_bytes;

        if (!number_is_zero(number_load(word, padding)))
            return false;
        memcpy(element, word + padding, p->element_bytes);
        reverse_bytes(element, p->element_bytes);
    }
    return true;
}

static zkiln_status compute(replay *run, record *r, const precompile *p, uint8_t *result,
                            const uint8_t *points, const uint8_t *scalars, size_t count)
{
    const zkiln_form form = ZKILN_FORM_PLAIN_AFFINE;
    const zkiln_view output = zkiln_host_view(result, 1, form);
    const bool eip2537 = p->group->coordinates.base->id == ZKILN_BLS12_381_FQ;
    const zkiln_options options = {.flags = eip2537 ? ZKILN_CHECK_SUBGROUP : 0};

    if (p->operation == ADD)
        return zkiln_point_map(
            run->device, p->group->id, ZKILN_POINT_ADD, output, zkiln_host_view(points, 1, form),
            zkiln_host_view(points + p->words_in_point * p->element_bytes, 1, form), NULL,
            &r->error);
    return zkiln_msm(run->device, p->group->id, output, zkiln_host_view(points, count, form),
                     zkiln_host_view(scalars, count, ZKILN_FORM_PLAIN), &options, &r->error);
}

static verdict call(replay *run, record *r, const precompile *p, uint8_t *result, byte_string input)
{
    const size_t framed_bytes = p->words_in_point * p->word_bytes;
    const size_t point_bytes = p->words_in_point * p->element_bytes;
    const size_t scalar_bytes = p->operation == ADD ? 0 : SCALAR_BYTES;
    const size_t term_bytes = framed_bytes + scalar_bytes;
    const size_t fixed_count = p->operation == ADD ? 2 : 1;
    const size_t count = p->operation == MSM ? input.length / term_bytes : fixed_count;
    const size_t length = count * term_bytes;
    uint8_t *terms = scope_alloc(length);
    uint8_t *points = scope_alloc(count * point_bytes),
            *scalars = scope_alloc(count * SCALAR_BYTES);

    if (!p->eip196 && (count == 0 || input.length != length))
        return BAD_LENGTH;
    memcpy(terms, input.data, input.length < length ? input.length : length);
    for (size_t i = 0; i < count; i++) {
        if (!unframe_point(p, points + i * point_bytes, terms + i * term_bytes))
            return BAD_PADDING;
        memcpy(scalars + i * scalar_bytes, terms + i * term_bytes + framed_bytes, scalar_bytes);
        reverse_bytes(scalars + i * scalar_bytes, scalar_bytes);
    }

    const zkiln_status status = compute(run, r, p, result, points, scalars, count);
    if (status == ZKILN_ERR_DATA)
        return BAD_POINT;
    require_ok(r, status);
    return ACCEPTED;
}

static verdict read_verdict(record *r)
{
    static const char *const reasons[] = {"length", "padding", "range", "curve", "subgroup"};

    if (read_choice(r, (const char *[]){"ok", "fail"}, 2) == 0)
        return ACCEPTED;

    const size_t reason = read_choice(r, reasons, COUNT_OF(reasons));
    return reason < BAD_POINT ? (verdict)reason : BAD_POINT;
}

void replay_call(replay *run, record *r)
{
    static const char *const names[] = {"a bad length", "bad padding", "a bad point", "success"};
    const precompile p = read_precompile(r);
    uint8_t result[ZKILN_MAX_POINT_BYTES], output[ZKILN_MAX_POINT_BYTES];

    read_word(r); /* the name */

    const verdict got = call(run, r, &p, result, read_bytes(r));
    const verdict expected = read_verdict(r);
    if (got != expected)
        record_fail(r, "expected %s, got %s", names[expected], names[got]);
    if (expected != ACCEPTED)
        return;
    if (!unframe_point(&p, output, read_exact_bytes(r, p.words_in_point * p.word_bytes)))
        record_fail(r, "the output has bad padding");
    require_bytes(r, "output", result, output, p.words_in_point * p.element_bytes);
}
