/* A kernel of your own between two calls of zkiln, on one stream and one transcript. zkiln observes
 * a polynomial's values, the kernel proves their sum, and zkiln samples the next challenge. The
 * host then verifies the proof.
 *
 * Usage: sumcheck-cuda|sumcheck-opencl [DEVICE]
 */
#include <stdbool.h>
#include <string.h>

#include "../must.h"
#include "launch.h"

enum { ROUNDS = 8, VALUES = 1 << ROUNDS };

static const zkiln_challenger_preset PRESET = ZKILN_SP1_DUPLEX_KOALABEAR;
static const uint64_t P = 0x7f000001;

typedef struct {
    uint32_t sums[ROUNDS][2];
    uint32_t next_challenge;
} proof;

static zkiln_buffer *create_buffer(zkiln_device *device, uint64_t bytes)
{
    zkiln_buffer *buffer;
    must(zkiln_buffer_create(device, &buffer, bytes, &error));
    return buffer;
}

static proof prove(zkiln_device *device, const uint32_t *values)
{
    const zkiln_challenger_state fresh = {0};
    proof made = {0};
    zkiln_buffer *state = create_buffer(device, sizeof fresh);
    zkiln_buffer *table = create_buffer(device, VALUES * sizeof *values);
    zkiln_buffer *output = create_buffer(device, sizeof made);
    const zkiln_view elements = zkiln_buffer_view(table, 0, VALUES, ZKILN_FORM_MONTGOMERY);
    must(zkiln_copy(device, zkiln_buffer_view(state, 0, sizeof fresh, ZKILN_FORM_BYTES),
                    zkiln_host_view(&fresh, sizeof fresh, ZKILN_FORM_BYTES), NULL, &error));
    must(zkiln_field_map(device, ZKILN_KOALABEAR, ZKILN_FIELD_CONVERT, elements,
                         plain(values, VALUES), (zkiln_view){0}, NULL, &error));

    /* These three only enqueue. */
    zkiln_options queued = {0};
    must(zkiln_stream_create(device, &queued.stream, NULL, &error));
    const zkiln_challenger challenger = {device, PRESET,
                                         zkiln_buffer_view(state, 0, 1, ZKILN_FORM_BYTES)};
    must(zkiln_challenger_observe(&challenger, elements, &queued, &error));
    launch_sumcheck(queued.stream, state, table, output, ROUNDS);
    must(zkiln_challenger_sample(&challenger,
                                 zkiln_buffer_view(output, sizeof made.sums, 1, ZKILN_FORM_PLAIN),
                                 &queued, &error));
    must(zkiln_stream_wait(queued.stream, &error));

    must(zkiln_copy(device, zkiln_host_view(&made, sizeof made, ZKILN_FORM_BYTES),
                    zkiln_buffer_view(output, 0, sizeof made, ZKILN_FORM_BYTES), NULL, &error));
    zkiln_stream_destroy(queued.stream);
    zkiln_buffer_destroy(output);
    zkiln_buffer_destroy(table);
    zkiln_buffer_destroy(state);
    return made;
}

/* The value at x of the line through (0, a) and (1, b). */
static uint32_t interpolate(uint32_t a, uint32_t b, uint32_t x)
{
    return (uint32_t)((a + x * (P + b - a)) % P);
}

/* Replays the transcript on the host, and folds the values to their evaluation in place. */
static bool verify(const proof *given, uint32_t *values)
{
    zkiln_challenger_state state = {0};
    const zkiln_challenger challenger = {NULL, PRESET,
                                         zkiln_host_view(&state, 1, ZKILN_FORM_BYTES)};
    uint32_t claim = 0, challenge = 0;

    must(zkiln_challenger_observe(&challenger, plain(values, VALUES), NULL, &error));
    for (int i = 0; i < VALUES; i++)
        claim = (uint32_t)((claim + values[i]) % P);
    for (int round = 0, count = VALUES / 2; round < ROUNDS; round++, count /= 2) {
        const uint32_t *sums = given->sums[round];
        if ((sums[0] + sums[1]) % P != claim)
            return false;
        must(zkiln_challenger_observe(&challenger, plain(sums, 2), NULL, &error));
        must(zkiln_challenger_sample(&challenger, plain(&challenge, 1), NULL, &error));
        claim = interpolate(sums[0], sums[1], challenge);
        for (int i = 0; i < count; i++)
            values[i] = interpolate(values[i], values[count + i], challenge);
    }
    must(zkiln_challenger_sample(&challenger, plain(&challenge, 1), NULL, &error));
    return claim == values[0] && challenge == given->next_challenge;
}

int main(int argc, char **argv)
{
    uint32_t values[VALUES];
    for (uint64_t i = 0; i < VALUES; i++)
        values[i] = (uint32_t)(i * i * i * i * i % P);

    zkiln_device *device;
    must(zkiln_device_open(&device, argc > 1 ? argv[1] : backend, NULL, &error));
    if (strncmp(zkiln_device_describe(device)->spec, backend, strlen(backend)) != 0) {
        fprintf(stderr, "this program takes only a device of %s\n", backend);
        return 2;
    }
    const proof made = prove(device, values);
    zkiln_device_close(device);

    const bool valid = verify(&made, values);
    puts(valid ? "the sumcheck is valid" : "the sumcheck is wrong");
    return !valid;
}
