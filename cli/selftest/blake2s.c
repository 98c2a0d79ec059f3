/* BLAKE2s, against published digests. The checks of the nonce searches build on it. */
#include <string.h>

#include "../number.h"
#include "selftest.h"

enum { DIGEST_BYTES = 32, LONGEST = 65, BATCH = 3 };

/* From the BLAKE2 reference code's known answers. The message is the bytes 0, 1, 2 and so on. */
static const struct {
    size_t length;
    const char *digest;
} known_answers[] = {
    {0, "69217a3079908094e11121d042354a7c1f55b6482ca1a51e1b250dfd1ed0eef9"},
    {3, "e8f91c6ef232a041452ab0e149070cdd7dd1769e75b3a5921be37876c45c9900"},
    {64, "56f34e8b96557e90c1f24b52d0c89d51086acf1b00f634cf1dde9233b8eaaa3e"},
    {LONGEST, "1b53ee94aaf34e4b159d48de352c7f0661d0a40edff95a0b1639b4090e974472"},
};

/* The message comes last in its batch, after others that differ from it. */
static bool check_digest(trial *t, size_t length, const char *hex_digest)
{
    uint8_t messages[BATCH * LONGEST] = {0};
    uint8_t digests[BATCH][DIGEST_BYTES] = {{0}};
    uint8_t wanted[DIGEST_BYTES];
    zkiln_view view = zkiln_host_view(messages, BATCH, ZKILN_FORM_BYTES);

    view.size = length;
    for (size_t i = 0; i < length; i++)
        messages[(BATCH - 1) * length + i] = (uint8_t)i;
    number_parse_bytes(wanted, sizeof wanted, hex_digest);
    return trial_ok(t, zkiln_blake2s(t->device, zkiln_host_view(digests, BATCH, ZKILN_FORM_BYTES),
                                     view, &t->options, &t->error)) &&
           trial_expect(t, memcmp(digests[BATCH - 1], wanted, sizeof wanted) == 0,
                        "the digest is not the published one");
}

void selftest_blake2s(suite *checks)
{
    for (size_t i = 0; i < COUNT_OF(known_answers); i++)
        if (check_begin(checks, "blake2s of %zu bytes", known_answers[i].length))
            check_end(checks, check_digest(&checks->current, known_answers[i].length,
                                           known_answers[i].digest));
}
