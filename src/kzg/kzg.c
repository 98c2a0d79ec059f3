/* KZG, made of the public operations. A commitment is an MSM, and an opening is the MSM of a
 * quotient.
 *
 * Values are transformed to coefficients for the division, and back. That costs a small part of
 * the MSM, and unlike a division of the values it has no special case at the points of the domain.
 */
#include "zkiln/kzg.h"

#include "src/curve/points.h"
#include "src/field/field.h"
#include "src/ntt/ntt.h"
#include "src/polynomial/divide.h"
#include "zkiln/polynomial.h"

enum { RESULTS, POLYNOMIALS, VALUES, POINTS };

typedef struct {
    zk_call call;
    const zkiln_kzg *setup;
    zkiln_field field;
    zk_operand operands[ZK_MAX_OPERANDS];
    uint64_t length;   /* of a polynomial */
    uint64_t first;    /* the polynomials that are done */
    uint64_t estimate; /* of the last part that was rehearsed */
    uint64_t held;     /* the memory that would be taken by then */
} kzg_call;

static void check_basis(kzg_call *kzg)
{
    zk_outcome *outcome = &kzg->call.outcome;
    const zkiln_kzg *setup = kzg->setup;
    const uint64_t size = setup->bases.count;
    const bool any = kzg->operands[RESULTS].view.count > 0;
    zk_element root;
    if (setup->basis < ZKILN_KZG_MONOMIAL || setup->basis > ZKILN_KZG_LAGRANGE_REVERSED)
        zk_record(outcome, ZKILN_ERR_ARGUMENT, "setup: %d is not a zkiln_kzg_basis",
                  (int)setup->basis);
    if (kzg->length > size || (setup->basis != ZKILN_KZG_MONOMIAL && any && kzg->length < size))
        zk_record(outcome, ZKILN_ERR_ARGUMENT,
                  "polynomials: each has %" PRIu64 " elements, for %" PRIu64 " bases", kzg->length,
                  size);
    if (setup->basis == ZKILN_KZG_MONOMIAL)
        return;
    if (__builtin_popcountll(size) == 1)
        zk_root_of_unity(outcome, &root, kzg->field, setup->roots, (uint32_t)__builtin_ctzll(size),
                         "setup");
    else
        zk_record(outcome, ZKILN_ERR_ARGUMENT,
                  "setup: a Lagrange basis of %" PRIu64 " points, which is no power of two", size);
}

/* Checks the arguments that both operations have. */
static bool begin(kzg_call *kzg, const zkiln_kzg *setup, const char *name, zkiln_view results,
                  zkiln_view polynomials, const zkiln_options *options)
{
    zk_call *call = &kzg->call;
    *kzg = (kzg_call){.setup = setup};
    zk_call_begin(call, setup ? setup->device : NULL, setup ? options : NULL);
    if (!zk_require(&call->outcome, setup, "setup") ||
        !zk_require(&call->outcome, setup->device, "device"))
        return false;
    const zk_group *group = zk_group_of(&call->outcome, setup->group);
    if (!group)
        return false;

    zk_require_zeros(&call->outcome, setup->reserved, sizeof setup->reserved, "setup");
    kzg->field = group->info.scalar_field;
    kzg->operands[RESULTS] = zk_operand_of_points(call, group, name, results, ZK_WRITE);
    kzg->operands[POLYNOMIALS] =
        zk_field_operand(call, zk_field_of(kzg->field), "polynomials", polynomials, ZK_READ);
    kzg->length = zk_polynomial_length(call, polynomials.count, results.count);
    check_basis(kzg);
    return zk_call_ok(call);
}

zkiln_status zkiln_kzg_commit(const zkiln_kzg *setup, zkiln_view commitments,
                              zkiln_view polynomials, const zkiln_options *options,
                              zkiln_error *error)
{
    kzg_call kzg;
    if (!begin(&kzg, setup, "commitments", commitments, polynomials, options))
        return zk_call_end(&kzg.call, error);
    return zkiln_msm(setup->device, setup->group, commitments, setup->bases, polynomials, options,
                     error);
}

/* What the next `count` polynomials take of an operand. */
static zkiln_view share(const kzg_call *kzg, size_t operand, uint64_t count)
{
    const uint64_t each = operand == POLYNOMIALS ? kzg->length : kzg->operands[operand].per_item;
    zkiln_view view = kzg->operands[operand].view;
    if (each > 0) {
        view.offset += kzg->first * each * view.stride;
        view.count = count * each;
    }
    return view;
}

static void report_progress(void *context, uint64_t done, uint64_t total)
{
    (void)total;
    const kzg_call *kzg = context;
    kzg->call.options.progress(kzg->call.options.progress_context, kzg->first * kzg->length + done,
                               kzg->operands[POLYNOMIALS].view.count);
}

/* Follows each of the calls that an opening is made of. A stream keeps the scratch of them all
 * until it is waited for. */
static bool succeeded(kzg_call *kzg, zkiln_status status)
{
    uint64_t *estimate = kzg->call.options.estimate;
    if (estimate)
        *estimate = zk_larger(*estimate, kzg->held + kzg->estimate);
    if (kzg->call.enqueue_only)
        kzg->held += kzg->estimate;
    kzg->call.outcome.status = status;
    return status == ZKILN_OK;
}

/* Between the values of `count` polynomials in a Lagrange basis and their coefficients. */
static bool transform(kzg_call *kzg, bool inverse, zkiln_view to, zkiln_view from, uint64_t count,
                      const zkiln_options *options)
{
    const zkiln_matrix output = {to, kzg->length, count, .major = ZKILN_COLUMN_MAJOR};
    const zkiln_matrix input = {from, kzg->length, count, .major = ZKILN_COLUMN_MAJOR};
    zkiln_ntt_params params = {.roots = kzg->setup->roots};
    if (kzg->setup->basis == ZKILN_KZG_LAGRANGE_REVERSED)
        params.order = inverse ? ZKILN_ORDER_RN : ZKILN_ORDER_NR;
    return succeeded(kzg, (inverse ? zkiln_inverse_ntt : zkiln_ntt)(kzg->setup->device, kzg->field,
                                                                    output, input, &params, options,
                                                                    &kzg->call.outcome.details));
}

/* Opens the next `count` polynomials, or with `rehearse` only checks and estimates that. */
static bool open_some(kzg_call *kzg, zkiln_buffer *room, uint64_t count, bool rehearse)
{
    const zkiln_kzg *setup = kzg->setup;
    zkiln_error *error = &kzg->call.outcome.details;
    const zkiln_view given = share(kzg, POLYNOMIALS, count);
    const zkiln_view quotients = zkiln_buffer_view(room, 0, given.count, ZKILN_FORM_MONTGOMERY);
    const bool lagrange = setup->basis != ZKILN_KZG_MONOMIAL;

    zkiln_options options = kzg->call.options;
    options.stream = kzg->call.enqueue_only ? options.stream : NULL;
    options.estimate = rehearse ? &kzg->estimate : NULL;
    options.progress = NULL;
    if (lagrange && !transform(kzg, true, quotients, given, count, &options))
        return false;
    if (!succeeded(kzg,
                   zkiln_polynomial_divide(setup->device, kzg->field, quotients,
                                           share(kzg, VALUES, count), lagrange ? quotients : given,
                                           share(kzg, POINTS, count), &options, error)))
        return false;
    if (lagrange && !transform(kzg, false, quotients, quotients, count, &options))
        return false;

    options.progress = kzg->call.options.progress ? report_progress : NULL;
    options.progress_context = kzg;
    return succeeded(kzg, zkiln_msm(setup->device, setup->group, share(kzg, RESULTS, count),
                                    setup->bases, quotients, &options, error));
}

/* Rehearses a whole batch, and the shorter one at the end. */
static bool rehearse_all(kzg_call *kzg, zkiln_buffer *room, uint64_t batch)
{
    const uint64_t rest = kzg->operands[RESULTS].view.count % batch;
    return open_some(kzg, room, batch, true) && (rest == 0 || open_some(kzg, room, rest, true));
}

/* Takes room for the quotients of a batch, if the rest of an opening then fits too. So no work is
 * done before a refusal. */
static zkiln_buffer *take_room(kzg_call *kzg, uint64_t batch, uint64_t bytes)
{
    zkiln_buffer *room = zk_buffer_create(&kzg->call.outcome, kzg->call.device, bytes);
    if (!room)
        return NULL;
    room->cached = true;
    if (rehearse_all(kzg, room, batch))
        return room;
    zkiln_buffer_destroy(room);
    return NULL;
}

/* The quotients of a batch take a quarter of the memory at most, and less if they must. */
static void open_all(kzg_call *kzg)
{
    zk_call *call = &kzg->call;
    const uint64_t count = kzg->operands[RESULTS].view.count;
    const uint64_t each = zk_larger(kzg->length, 1) * kzg->operands[POLYNOMIALS].view.size;
    const uint64_t most =
        zk_smaller(zk_pool_available(call->device) / 4, call->device->info.max_buffer_bytes / 2);
    uint64_t batch = zk_smaller(count, zk_larger(most / each, 1));
    if (count > 0 && call->options.estimate) {
        kzg->held = zk_pool_scratch_size(batch * each);
        rehearse_all(kzg, &(zkiln_buffer){.device = call->device, .bytes = kzg->held}, batch);
    }
    if (count == 0 || !zk_call_working(call) || !zk_call_take_stream(call, kzg->operands))
        return;

    zkiln_buffer *room;
    while (!(room = take_room(kzg, batch, zk_pool_scratch_size(batch * each))) &&
           (batch > 1 || call->stream->busy) && call->outcome.status == ZKILN_ERR_MEMORY) {
        call->outcome.status = ZKILN_OK;
        if (call->stream->busy)
            zk_stream_drain(&call->outcome, call->stream); /* enqueued calls hold memory */
        else
            batch /= 2;
    }
    for (; kzg->first < count && zk_call_ok(call); kzg->first += batch)
        open_some(kzg, room, zk_smaller(batch, count - kzg->first), false);
    zkiln_buffer_destroy(room);
}

zkiln_status zkiln_kzg_open(const zkiln_kzg *setup, zkiln_view proofs, zkiln_view values,
                            zkiln_view polynomials, zkiln_view points, const zkiln_options *options,
                            zkiln_error *error)
{
    kzg_call kzg;
    zk_call *call = &kzg.call;
    if (!begin(&kzg, setup, "proofs", proofs, polynomials, options))
        return zk_call_end(call, error);

    zk_operand *operands = kzg.operands;
    operands[VALUES] = zk_field_operand(call, zk_field_of(kzg.field), "values", values, ZK_WRITE);
    zk_require_count(&call->outcome, &operands[VALUES], proofs.count);
    operands[POINTS] =
        zk_field_each_or_all(call, zk_field_of(kzg.field), "points", points, proofs.count);

    /* The bases have their say in whether the call blocks, and no output may overlap them. */
    zk_operand bases = {0};
    if (setup->bases.place != ZKILN_PLACE_BASES)
        bases = zk_operand_of_points(call, zk_group_of(&call->outcome, setup->group), "bases",
                                     setup->bases, ZK_READ);
    call->list = &bases;
    call->list_count = 1;
    zk_call_place(call, operands, false);
    zk_call_defer(call, &operands[RESULTS]);
    zk_call_defer(call, &operands[VALUES]);
    if (zk_call_ok(call))
        open_all(&kzg);
    return zk_call_end(call, error);
}
