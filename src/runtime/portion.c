#include "src/runtime/portion.h"

enum {
    /* A piece of a millisecond or so still hides the cost of its call. */
    LEAST_PIECES_IN_STEP = 8,
    /* A member that is not trusted yet takes its least piece, 8 times that, and then 64 times. So a
     * wrong guess of its speed holds up no call for long. */
    FULL_TRUST = 3,
    LOG_GROWTH = 3,
    /* The guesses. */
    GPU_STEPS_PER_SECOND = 100,
    CPU_STEPS_PER_SECOND = 10
};

/* A member that was never measured is taken to be faster than those of its kind that were, so that
 * it gets its turn. */
static void raise_guesses(zk_portions *portions, uint32_t measured)
{
    zkiln_device *const *devices = portions->members->devices;
    const double guess = 2 * portions->takers[measured].pace.steps_per_second;
    for (uint32_t i = 0; i < portions->members->count; i++) {
        zk_pace *pace = &portions->takers[i].pace;
        if (pace->trust == 0 && devices[i]->info.kind == devices[measured]->info.kind &&
            pace->steps_per_second < guess)
            pace->steps_per_second = guess;
    }
}

void zk_portions_begin(zk_portions *portions, const zk_call *call, zk_shared *shared)
{
    zk_members *members = call->device->members;
    *portions = (zk_portions){.shared = shared, .members = members};
    for (uint32_t i = 0; i < members->count; i++) {
        struct zk_taker *taker = &portions->takers[i];
        zk_call part;
        zk_part_begin(&part, call, i);
        taker->step = part.device->lost ? 0 : shared->step(&part, shared);
        taker->able = taker->step > 0;
        taker->least = zk_divide_up(taker->step, LEAST_PIECES_IN_STEP);
        if (call->options.max_chunk)
            taker->least = zk_smaller(taker->least, call->options.max_chunk);

        pthread_mutex_lock(&members->lock);
        taker->pace = members->records[i].paces[shared->kind];
        pthread_mutex_unlock(&members->lock);
        if (taker->pace.trust == 0)
            taker->pace.steps_per_second = part.device->info.kind == ZKILN_DEVICE_GPU
                                               ? GPU_STEPS_PER_SECOND
                                               : CPU_STEPS_PER_SECOND;
    }
    for (uint32_t i = 0; i < members->count; i++)
        if (portions->takers[i].pace.trust > 0)
            raise_guesses(portions, i);
}

static double speed_of(const zk_portions *portions, uint32_t member)
{
    const struct zk_taker *taker = &portions->takers[member];
    return taker->able ? taker->pace.steps_per_second * (double)taker->step : 0;
}

/* What the member would do of the items, if all ended together. */
static uint64_t share_of(const zk_portions *portions, uint32_t member, uint64_t left)
{
    const uint64_t horizon = portions->shared->horizon ? portions->shared->horizon : UINT64_MAX;
    double total = 0;
    for (uint32_t i = 0; i < portions->members->count; i++)
        total += speed_of(portions, i);
    return (uint64_t)(speed_of(portions, member) / total *
                      (double)zk_smaller(zk_smaller(left, horizon), INT64_MAX));
}

/* Of equal speeds, the earlier member's counts as the higher. */
static bool is_faster(const zk_portions *portions, uint32_t a, uint32_t b)
{
    return a < b ? speed_of(portions, a) >= speed_of(portions, b)
                 : speed_of(portions, a) > speed_of(portions, b);
}

/* A member whose share is too small for a piece would only hold up a faster one. */
static bool takes_part(const zk_portions *portions, uint32_t member, uint64_t left)
{
    if (!portions->takers[member].able)
        return false;
    bool fastest = true;
    for (uint32_t i = 0; i < portions->members->count; i++)
        fastest = fastest && !is_faster(portions, i, member);
    return fastest || share_of(portions, member, left) >= portions->takers[member].least;
}

uint32_t zk_portions_takers(const zk_portions *portions)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < portions->members->count; i++)
        count += takes_part(portions, i, portions->shared->count);
    return count;
}

bool zk_portions_pick(const zk_portions *portions, uint64_t left, uint32_t *member)
{
    bool found = false;
    for (uint32_t i = 0; i < portions->members->count; i++)
        if (!portions->takers[i].busy && takes_part(portions, i, left) &&
            (!found || is_faster(portions, i, *member))) {
            *member = i;
            found = true;
        }
    return found;
}

uint64_t zk_portion(const zk_portions *portions, uint32_t member, uint64_t left, uint64_t available)
{
    const zk_shared *shared = portions->shared;
    const struct zk_taker *taker = &portions->takers[member];
    bool alone = taker->pace.trust > 0;
    for (uint32_t i = 0; i < portions->members->count; i++)
        alone = alone && (i == member || !takes_part(portions, i, left));
    if (alone && !shared->horizon)
        return available;

    uint64_t count = zk_larger(share_of(portions, member, left) / shared->slices, taker->least);
    if (taker->pace.trust < FULL_TRUST)
        count = zk_smaller(count, taker->least << (LOG_GROWTH * taker->pace.trust));
    if (shared->horizon)
        count = zk_smaller(count, taker->step);
    const uint64_t granule = zk_larger(shared->granule, 1);
    count = zk_divide_up(count, granule) * granule;
    return count + taker->least > available ? available : count;
}

void zk_portions_learn(zk_portions *portions, uint32_t member, uint64_t items, double seconds)
{
    struct zk_taker *taker = &portions->takers[member];
    zk_pace *pace = &taker->pace;
    if (seconds > 0 && items >= taker->least) {
        const double measured = (double)items / (double)taker->step / seconds;
        pace->steps_per_second = pace->trust ? (pace->steps_per_second + measured) / 2 : measured;
        pace->trust += pace->trust < FULL_TRUST;
        raise_guesses(portions, member);
    }
    zk_members *members = portions->members;
    pthread_mutex_lock(&members->lock);
    members->records[member].items += items * zk_larger(portions->shared->weight, 1);
    members->records[member].paces[portions->shared->kind] = *pace;
    pthread_mutex_unlock(&members->lock);
}
