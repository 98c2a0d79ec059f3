/* Records of BLAKE2s, the proof of work and the header scan. */
#include <inttypes.h>
#include <string.h>

#include "replay.h"
#include "tests/model/blake2s.h"

static void require_digest(replay *run, record *r, const uint8_t *message, size_t length)
{
    zkiln_view messages = zkiln_host_view(message, 1, ZKILN_FORM_BYTES);
    uint8_t digest[DIGEST_BYTES];

    messages.size = length;
    require_ok(r, zkiln_blake2s(run->device, zkiln_host_view(digest, 1, ZKILN_FORM_BYTES), messages,
                                NULL, &r->error));
    require_bytes(r, "digest", digest, read_exact_bytes(r, DIGEST_BYTES), DIGEST_BYTES);
}

void replay_blake2s(replay *run, record *r)
{
    const size_t length = read_count(r);

    require_digest(run, r, read_exact_bytes(r, length), length);
}

void replay_pow(replay *run, record *r)
{
    const uint8_t *seed = read_exact_bytes(r, SEED_BYTES);
    const uint32_t bits = read_count(r);
    const uint64_t expected = read_hex(r, 64);
    /* Well past the answer, yet bounded, so that a search which misses it still ends. */
    const uint64_t margin = 1 << 24;
    zkiln_range range = {0, expected < UINT64_MAX - margin ? expected + margin : UINT64_MAX};
    uint64_t nonce = ~expected;

    require_ok(r, zkiln_pow(run->device, zkiln_host_view(&nonce, 1, ZKILN_FORM_PLAIN),
                            zkiln_host_view(seed, 1, ZKILN_FORM_BYTES), bits, &range, NULL,
                            &r->error));
    if (nonce != expected)
        record_fail(r, "wrong nonce %016" PRIx64, nonce);
}

static zkiln_scan_work read_work(record *r)
{
    zkiln_scan_work work = {0};

    memcpy(work.header, read_exact_bytes(r, sizeof work.header), sizeof work.header);
    number_store(work.target, sizeof work.target, read_number(r, 8 * sizeof work.target));
    return work;
}

static void require_hits(replay *run, record *r, const zkiln_scan_work *work, zkiln_range range,
                         const void *expected, size_t expected_count)
{
    const size_t capacity = expected_count + 1;
    uint32_t *hits = SCOPE_ARRAY(uint32_t, capacity);
    uint64_t count;

    require_status(r, expected_count > 0 ? ZKILN_OK : ZKILN_NOT_FOUND,
                   zkiln_scan(run->device, hits, capacity, &count, work, &range, NULL, &r->error));
    if (count != expected_count)
        record_fail(r, "%" PRIu64 " hits instead of %zu", count, expected_count);
    require_bytes(r, "hits", hits, expected, expected_count * sizeof *hits);
}

void replay_header(replay *run, record *r)
{
    zkiln_scan_work work = read_work(r);
    uint32_t counter;

    require_digest(run, r, work.header, sizeof work.header);
    memcpy(&counter, work.header + sizeof work.header - sizeof counter, sizeof counter);
    for (work.order = ZKILN_NONCE_LE; work.order <= ZKILN_NONCE_BE; work.order++) {
        require_hits(run, r, &work, (zkiln_range){counter, 1}, &counter, 1);
        counter = __builtin_bswap32(counter);
    }
}

void replay_scan(replay *run, record *r)
{
    zkiln_scan_work work = read_work(r);
    zkiln_range range;

    work.order = read_choice(r, (const char *[]){"le", "be"}, 2) ? ZKILN_NONCE_BE : ZKILN_NONCE_LE;
    range.first = read_hex(r, 32);
    range.count = read_decimal(r, UINT64_MAX);

    const size_t count = read_count(r);
    require_hits(run, r, &work, range, read_items(r, count, sizeof(uint32_t)), count);
}
