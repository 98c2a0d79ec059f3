#include "ranks.h"

static const uint64_t NO_NONCE = 0x5555;

static bool same_range(zkiln_range a, zkiln_range b)
{
    return a.first == b.first && a.count == b.count;
}

static zkiln_status pow_alone(uint64_t *nonce, const uint8_t *seed, uint32_t bits,
                              zkiln_range *range)
{
    return zkiln_pow(test_device, zkiln_host_view(nonce, 1, ZKILN_FORM_PLAIN),
                     zkiln_host_view(seed, 1, ZKILN_FORM_BYTES), bits, range, NULL, &test_error);
}

/* Takes the first few answers, each from the range that the one before has left. */
static void expect_nonces(uint32_t bits, zkiln_range range)
{
    zkiln_range alone = range;
    zkiln_status status = ZKILN_OK;
    uint8_t seed[32];

    random_fill(seed, sizeof seed);
    for (int i = 0; i < 3 && status == ZKILN_OK; i++) {
        uint64_t wanted = NO_NONCE, nonce = NO_NONCE;

        status = pow_alone(&wanted, seed, bits, &alone);
        expect(zkiln_mpi_pow(test_comm, test_device, &nonce, seed, bits, &range, NULL,
                             &test_error) == status);
        expect(nonce == wanted && same_range(range, alone));
    }
}

void test_pow(void)
{
    expect_nonces(0, (zkiln_range){0, 0});
    expect_nonces(0, (zkiln_range){0, 2});
    expect_nonces(0, (zkiln_range){UINT64_MAX - 1, 2});
    expect_nonces(6, (zkiln_range){UINT32_MAX - 40, UINT64_C(1) << 40});
    expect_nonces(7, (zkiln_range){UINT64_MAX - 199, 200});
    expect_nonces(16, (zkiln_range){0, UINT64_MAX});
    expect_nonces(64, (zkiln_range){5, 500000});
}

/* One counter in 2^bits is a hit, for bits up to 16. */
static zkiln_scan_work scan_work(uint32_t bits)
{
    const uint16_t top = (uint16_t)(0xffff >> bits);
    zkiln_scan_work work = {.order = bits % 2 ? ZKILN_NONCE_LE : ZKILN_NONCE_BE};

    random_fill(work.header, sizeof work.header);
    memset(work.target, 0xff, sizeof work.target);
    memcpy(work.target + sizeof work.target - sizeof top, &top, sizeof top);
    return work;
}

typedef struct scan {
    zkiln_scan_work work;
    zkiln_range range;
    uint32_t *wanted, *hits;
    uint64_t wanted_count, count;
} scan;

static scan scan_of(uint32_t bits, zkiln_range range)
{
    scan s = {scan_work(bits), range, SCOPE_ARRAY(uint32_t, range.count + 1),
              .hits = SCOPE_ARRAY(uint32_t, range.count + 1)};

    expect(zkiln_scan(test_device, s.wanted, range.count + 1, &s.wanted_count, &s.work, &range,
                      NULL, &test_error) <= ZKILN_NOT_FOUND);
    return s;
}

/* Goes on from where the last call stopped. */
static zkiln_status resume(scan *s, uint64_t capacity, const zkiln_options *options)
{
    uint64_t count;
    const zkiln_status status = zkiln_mpi_scan(test_comm, test_device, s->hits + s->count, capacity,
                                               &count, &s->work, &s->range, options, &test_error);

    s->count += count;
    expect(status != ZKILN_MORE || count == capacity);
    expect(status > ZKILN_NOT_FOUND ||
           (s->range.count == 0 && (status == ZKILN_OK) == (count > 0)));
    return status;
}

static void expect_all_hits(scan *s, uint64_t capacity)
{
    zkiln_status status;

    do
        status = resume(s, capacity, NULL);
    while (status == ZKILN_MORE);
    expect(status <= ZKILN_NOT_FOUND && s->count == s->wanted_count &&
           memcmp(s->hits, s->wanted, s->count * sizeof *s->hits) == 0);
}

void test_scan(void)
{
    static const struct {
        uint32_t bits;
        zkiln_range range;
        uint64_t capacity;
    } cases[] = {{0, {9, 0}, 1},
                 {0, {UINT32_MAX - 1, 2}, 5},
                 {16, {0, 3}, 1},
                 {3, {UINT32_MAX - 99, 100}, 3},
                 {13, {INT32_MAX - 5000, 700000}, 60},
                 {0, {7, 200000}, 150000},
                 {1, {0, 1000}, UINT64_C(1) << 40}};

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scan s = scan_of(cases[i].bits, cases[i].range);

        expect_all_hits(&s, cases[i].capacity);
    }
}

static zkiln_status scan_on(void *context)
{
    const zkiln_status status = resume(context, 1000, NULL);

    return status == ZKILN_NOT_FOUND ? ZKILN_OK : status;
}

typedef struct puzzle {
    uint8_t seed[32];
    zkiln_range range;
    uint64_t nonce;
} puzzle;

static zkiln_status pow_on(void *context)
{
    puzzle *p = context;

    return zkiln_mpi_pow(test_comm, test_device, &p->nonce, p->seed, 10, &p->range, NULL,
                         &test_error);
}

static void raise_token(void *token, uint64_t done, uint64_t total)
{
    expect(done > 0 && done <= total);
    zkiln_cancel_raise(token);
}

static void expect_refusals(void)
{
    uint8_t seed[32] = {0};
    uint64_t nonce;

    expect_failure(ZKILN_ERR_ARGUMENT, "pass the last",
                   zkiln_mpi_pow(test_comm, test_device, &nonce, seed, 0,
                                 &(zkiln_range){UINT64_MAX - 4, 10}, NULL, &test_error));
    expect_failure(ZKILN_ERR_ARGUMENT, "range",
                   zkiln_mpi_pow(test_comm, test_device, &nonce, seed, 0,
                                 is_last_rank() ? NULL : &(zkiln_range){0, 9}, NULL, &test_error));
    if (test_size == 1)
        return;
    expect_failure(ZKILN_ERR_ARGUMENT, "the ranks differ",
                   is_last_rank() ? zkiln_mpi_agree(test_comm, ZKILN_OK, &test_error)
                                  : zkiln_mpi_pow(test_comm, test_device, &nonce, seed, 0,
                                                  &(zkiln_range){0, 9}, NULL, &test_error));
    seed[31] = is_last_rank();
    expect_failure(ZKILN_ERR_ARGUMENT, "the ranks differ",
                   zkiln_mpi_pow(test_comm, test_device, &nonce, seed, 0, &(zkiln_range){0, 9},
                                 NULL, &test_error));
}

/* Each call resumes where the failed one before it has left the range, and no answer is lost. */
void test_search_failures(void)
{
    zkiln_cancel token = {0};
    const zkiln_options stopping = {
        .cancel = &token, .progress = raise_token, .progress_context = &token};
    scan s = scan_of(12, (zkiln_range){0, 800000});
    puzzle p = {.range = {0, UINT64_MAX}};
    zkiln_range alone = p.range;
    uint64_t wanted = 0;

    expect_failure(ZKILN_CANCELLED, "", resume(&s, 1000, is_last_rank() ? &stopping : NULL));
    expect(s.range.first > 0 && s.range.count > 0);
    expect_every_fault_to_spread(scan_on, &s);
    expect_all_hits(&s, 1);

    random_fill(p.seed, sizeof p.seed);
    expect_ok(pow_alone(&wanted, p.seed, 10, &alone));
    expect_every_fault_to_spread(pow_on, &p);
    expect(p.nonce == wanted && same_range(p.range, alone));
    expect_refusals();
}
