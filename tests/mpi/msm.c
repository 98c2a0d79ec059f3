#include <inttypes.h>
#include <stdio.h>

#include "ranks.h"
#include "tests/model/forms.h"

enum { SCALAR_BYTES = 32, POINT_BYTES = 64 };

static const zkiln_group GROUP = ZKILN_BN254_G1;
static const zkiln_form FORM = ZKILN_FORM_PLAIN_AFFINE;

typedef struct problem {
    uint64_t batch;
    zkiln_range own;
    uint8_t *all_bases;
    zkiln_view bases, scalars, sums;
    const uint8_t *wanted;
} problem;

/* Base i is (i + 1) G. The scalars are short where there are many vectors, to save time. */
static problem problem_of(uint64_t count, uint64_t batch)
{
    const model_group *group = group_of(GROUP);
    const size_t size = batch > 3 ? 1 : SCALAR_BYTES;
    const zkiln_range own =
        zkiln_range_share((zkiln_range){0, count}, (uint64_t)test_rank, (uint64_t)test_size);
    uint8_t *bases = scope_alloc(count * POINT_BYTES), *wanted = scope_alloc(batch * POINT_BYTES);
    uint8_t *scalars = scope_alloc(batch * count * size);
    uint8_t *shard = scope_alloc(batch * own.count * size);
    zkiln_view all_scalars = zkiln_host_view(scalars, batch * count, ZKILN_FORM_PLAIN);
    model_point base = POINT_AT_INFINITY;

    for (uint64_t i = 0; i < count; i++) {
        base = point_add(group, base, group->generator);
        point_encode(group, FORM, bases + i * POINT_BYTES, base);
    }
    random_fill(scalars, batch * count * size);
    for (uint64_t i = 0; i < batch; i++)
        memcpy(shard + i * own.count * size, scalars + (i * count + own.first) * size,
               own.count * size);
    all_scalars.size = size;
    expect_ok(zkiln_msm(test_device, GROUP, zkiln_host_view(wanted, batch, FORM),
                        zkiln_host_view(bases, count, FORM), all_scalars, NULL, &test_error));

    problem p = {batch,
                 own,
                 bases,
                 zkiln_host_view(bases + own.first * POINT_BYTES, own.count, FORM),
                 zkiln_host_view(shard, batch * own.count, ZKILN_FORM_PLAIN),
                 zkiln_host_view(scope_alloc(batch * POINT_BYTES), batch, FORM),
                 wanted};
    p.scalars.size = size;
    return p;
}

static zkiln_status solve(void *context)
{
    const problem *p = context;

    memset(p->sums.data, 0xff, p->batch * POINT_BYTES);
    const zkiln_status status = zkiln_mpi_msm(test_comm, test_device, GROUP, p->sums, p->bases,
                                              p->scalars, NULL, &test_error);
    expect(status != ZKILN_OK || memcmp(p->sums.data, p->wanted, p->batch * POINT_BYTES) == 0);
    for (size_t i = 0; status != ZKILN_OK && i < p->batch * POINT_BYTES; i++)
        expect(((const uint8_t *)p->sums.data)[i] == 0xff);
    return status;
}

void test_sharded_msm(void)
{
    /* The last batch is reduced in two pieces. */
    static const uint64_t shapes[][2] = {{0, 1}, {1, 1}, {2, 3}, {4, 1}, {101, 2}, {3, 1030}};

    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        problem p = problem_of(shapes[i][0], shapes[i][1]);
        zkiln_bases *prepared;

        expect_ok(solve(&p));
        expect_ok(
            zkiln_bases_prepare(test_device, &prepared, GROUP, p.bases, 0, NULL, &test_error));
        scope_own_bases(prepared);
        p.bases = zkiln_bases_view(prepared, 0, p.own.count);
        if (p.batch <= 3)
            expect_ok(solve(&p));
    }
}

static void expect_blame_past_32_bits(problem p)
{
    const uint64_t index = ((uint64_t)(test_size - 1) << 33) + 3;
    char message[64];

    p.bases.count = p.scalars.count = UINT64_C(1) << 33;
    snprintf(message, sizeof message, "point %" PRIu64 " is bad", index);
    msm_is_pretended = true;
    expect_failure(ZKILN_ERR_DATA, message, solve(&p));
    msm_is_pretended = false;
    expect(test_error.index == index);
}

void test_msm_failures(void)
{
    problem p = problem_of(20, 1), odd = p;

    expect_every_fault_to_spread(solve, &p);
    expect_blame_past_32_bits(p);

    odd.sums.form = is_last_rank() ? ZKILN_FORM_BYTES : FORM;
    expect_failure(ZKILN_ERR_ARGUMENT, "sums", solve(&odd));
    odd = p;
    odd.bases.count -= is_last_rank();
    expect_failure(ZKILN_ERR_ARGUMENT, "points for", solve(&odd));
    if (test_size > 1)
        expect_failure(ZKILN_ERR_ARGUMENT, "the ranks differ",
                       zkiln_mpi_msm(test_comm, test_device,
                                     is_last_rank() ? ZKILN_BLS12_377_G1 : GROUP, p.sums, p.bases,
                                     p.scalars, NULL, &test_error));

    p.all_bases[13 * POINT_BYTES] ^= 1;
    p.all_bases[19 * POINT_BYTES] ^= 1;
    expect_failure(ZKILN_ERR_DATA, "point 13 is not on the curve", solve(&p));
    expect(test_error.index == 13);
}
