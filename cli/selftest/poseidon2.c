/* Poseidon2 on the device, against known answers and against the host. */
#include <string.h>

#include "../trial/seeded.h"
#include "selftest.h"

enum { BATCH = 35, MAX_STATE_BYTES = 96 };

static bool permute(trial *t, zkiln_device *device, zkiln_poseidon2_preset preset, void *states,
                    uint64_t count)
{
    const zkiln_view view =
        zkiln_host_view(states, count * zkiln_poseidon2_describe(preset)->width, ZKILN_FORM_PLAIN);

    return trial_ok(t, zkiln_poseidon2_permute(device, preset, view, view, &t->options, &t->error));
}

static bool check_preset(trial *t, zkiln_poseidon2_preset preset)
{
    /* The low word of element 0, after permuting 0, 1, 2, and so on. */
    static const uint32_t known[] = {
        [ZKILN_POSEIDON2_BN254_3] = 0x4f4a3033,
        [ZKILN_POSEIDON2_BOOJUM_GOLDILOCKS_12] = 0x87f07f98,
        [ZKILN_POSEIDON2_P3_BABYBEAR_16] = 0x71a73fe7,
        [ZKILN_POSEIDON2_P3_BABYBEAR_24] = 0x03749b66,
        [ZKILN_POSEIDON2_P3_KOALABEAR_16] = 0x4b134812,
        [ZKILN_POSEIDON2_P3_KOALABEAR_24] = 0x2b1fe9b9,
        [ZKILN_POSEIDON2_SP1_KOALABEAR_16] = 0x3d4c2bf0,
    };
    const zkiln_poseidon2_info *info = zkiln_poseidon2_describe(preset);
    const size_t size = zkiln_field_describe(info->field)->bytes;
    uint8_t states[BATCH * MAX_STATE_BYTES] = {0}, wanted[sizeof states];
    uint64_t seed = preset;

    for (uint32_t i = 0; i < info->width; i++)
        states[i * size] = (uint8_t)i;
    seeded_elements(&seed, info->field, states + info->width * size,
                    (uint64_t)(BATCH - 1) * info->width);
    memcpy(wanted, states, sizeof states);
    return trial_expect(t, preset < COUNT_OF(known), "no known answer") &&
           permute(t, t->device, preset, states, BATCH) &&
           permute(t, NULL, preset, wanted, BATCH) &&
           trial_expect(t, memcmp(states, &known[preset], sizeof *known) == 0,
                        "the first state is not the known one") &&
           trial_expect_items(t, "states", states, wanted, BATCH, info->width * size);
}

void selftest_poseidon2(suite *checks)
{
    for (zkiln_poseidon2_preset preset = 1; zkiln_poseidon2_describe(preset); preset++)
        if (check_begin(checks, "poseidon2 %s", zkiln_poseidon2_describe(preset)->name))
            check_end(checks, check_preset(&checks->current, preset));
}
