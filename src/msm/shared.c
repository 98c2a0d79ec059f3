/* A large batch is cut into whole vectors. Otherwise each piece is a range of the terms of every
 * vector, and the host adds up the pieces' sums. */
#include "src/msm/shared.h"

#include "src/runtime/share.h"
#include "zkiln/merge.h"

#include <stdlib.h>

enum {
    VECTORS_PER_MEMBER = 8, /* from here on, whole vectors can be shared evenly enough */
    ADDITIONS_PER_TERM = 16 /* about one for each digit */
};

typedef struct {
    zk_shared shared;
    zkiln_group id;
    const zk_group *group;
    zkiln_view results, bases, scalars; /* the first and the last with their strides */
    uint64_t length;
    bool by_vectors;
    uint8_t *sums; /* affine: those of the vectors so far, and then a piece's */
} shared_msm;

static uint64_t affine_bytes(const shared_msm *msm)
{
    return 2 * (uint64_t)msm->group->coordinate_bytes;
}

static zkiln_view items_of(zkiln_view view, uint64_t first, uint64_t count)
{
    view.offset += first * view.stride;
    view.count = count;
    return view;
}

static uint64_t step_of(const zk_call *part, zk_shared *shared)
{
    const shared_msm *msm = (const shared_msm *)shared;
    const zkiln_bases *prepared = msm->bases.place == ZKILN_PLACE_BASES ? msm->bases.data : NULL;
    if (prepared && !prepared->copies[part->device->position])
        return 0;
    const uint64_t terms =
        zk_group_step(part, msm->group, (uint64_t)ADDITIONS_PER_TERM * ZK_MIXED_ADD_COST);
    return zk_divide_up(terms, zk_larger(shared->weight, 1));
}

static void run_piece(zk_call *part, const zk_shared *shared, zk_piece *piece)
{
    const shared_msm *msm = (const shared_msm *)shared;
    if (msm->by_vectors) {
        zk_msm(part, msm->id, items_of(msm->results, piece->first, piece->count), msm->bases,
               items_of(msm->scalars, piece->first * msm->length, piece->count * msm->length),
               NULL);
        return;
    }
    piece->result = zk_allocate(&part->outcome, msm->results.count, affine_bytes(msm));
    zk_msm(part, msm->id, zkiln_host_view(piece->result, msm->results.count, ZKILN_FORM_AFFINE),
           msm->bases, msm->scalars, &(zkiln_range){piece->first, piece->count});
}

/* The sums of a piece that failed are still zeros, which is infinity. */
static void add_piece(zk_call *call, zk_shared *shared, const zk_piece *piece)
{
    const shared_msm *msm = (const shared_msm *)shared;
    const uint64_t count = msm->results.count;
    const bool last = piece->first + piece->count == shared->count;
    memcpy(msm->sums + count * affine_bytes(msm), piece->result, count * affine_bytes(msm));
    call->outcome.status = zkiln_point_sum(
        msm->id, last ? msm->results : zkiln_host_view(msm->sums, count, ZKILN_FORM_AFFINE),
        zkiln_host_view(msm->sums, 2 * count, ZKILN_FORM_AFFINE), &call->outcome.details);
}

static bool every_member_reads(const zk_call *call, zkiln_view bases)
{
    return bases.place == ZKILN_PLACE_HOST ||
           (bases.place == ZKILN_PLACE_BASES && bases.data &&
            ((const zkiln_bases *)bases.data)->owner == call->device);
}

bool zk_msm_share(zk_call *call, zkiln_group group, zkiln_view results, zkiln_view bases,
                  zkiln_view scalars)
{
    if (!zk_call_shares(call, NULL, 0) || results.place != ZKILN_PLACE_HOST ||
        scalars.place != ZKILN_PLACE_HOST || !every_member_reads(call, bases) ||
        results.count == 0 || scalars.count % results.count != 0)
        return false;
    shared_msm msm = {.id = group,
                      .group = zk_group_of(&call->outcome, group),
                      .bases = bases,
                      .length = scalars.count / results.count};
    if (!msm.group)
        return true;
    zk_operand output = zk_operand_of_points(call, msm.group, "results", results, ZK_WRITE);
    msm.scalars = zk_operand_of_scalars(call, scalars).view;
    zk_call_defer(call, &output);
    msm.results = output.view;
    msm.by_vectors = results.count >= (uint64_t)VECTORS_PER_MEMBER * call->device->members->count;
    if (!msm.by_vectors)
        msm.sums = zk_allocate(&call->outcome, 2 * results.count, affine_bytes(&msm));

    /* Each piece fills and folds buckets of its own, so a member takes its whole share at once. */
    msm.shared = (zk_shared){.kind = ZK_MSMS,
                             .count = msm.by_vectors ? results.count : msm.length,
                             .weight = msm.by_vectors ? msm.length : results.count,
                             .slices = 1,
                             .step = step_of,
                             .run = run_piece,
                             .merge = msm.by_vectors ? NULL : add_piece};
    zk_share(call, &msm.shared);
    free(msm.sums);
    return true;
}

typedef struct {
    zkiln_bases *bases;
    zkiln_view points;
    uint64_t table_bytes;
} replication;

static void prepare_copy(zk_call *part, void *context)
{
    const replication *r = context;
    r->bases->copies[part->device->position] =
        zk_bases_prepare(part, r->bases->group, r->points, r->table_bytes);
}

zkiln_bases *zk_bases_replicate(zk_call *call, const zk_group *group, zkiln_view points,
                                uint64_t table_bytes)
{
    zkiln_bases *bases = zk_allocate(&call->outcome, 1, sizeof *bases);
    if (!bases)
        return NULL;
    *bases = (zkiln_bases){.group = group, .owner = call->device};
    zk_device_retain(call->device);
    zk_on_each_member(call, prepare_copy, &(replication){bases, points, table_bytes});
    if (zk_call_working(call))
        return bases;
    zkiln_bases_destroy(bases);
    return NULL;
}

const zkiln_bases *zk_bases_on_device(zk_call *call, const zkiln_bases *bases)
{
    if (!zk_require(&call->outcome, bases, "bases") || !bases->owner)
        return bases;
    const uint32_t position = call->device->position;
    if (bases->owner->members->devices[position] != call->device)
        zk_record(&call->outcome, ZKILN_ERR_ARGUMENT, "bases: they are not of the call's device");
    else if (!bases->copies[position])
        zk_record(&call->outcome, ZKILN_ERR_DEVICE,
                  "bases: this device failed when they were prepared");
    return zk_call_ok(call) ? bases->copies[position] : NULL;
}
