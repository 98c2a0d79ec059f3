/* Records of Poseidon2 permutations. */
#include <string.h>

#include "replay.h"

static zkiln_poseidon2_preset read_preset(record *r)
{
    const char *name = read_word(r);

    for (zkiln_poseidon2_preset id = 1; zkiln_poseidon2_describe(id) != NULL; id++)
        if (strcmp(name, zkiln_poseidon2_describe(id)->name) == 0)
            return id;
    record_fail(r, "unknown preset \"%s\"", name);
}

void replay_perm(replay *run, record *r)
{
    const zkiln_poseidon2_preset preset = read_preset(r);
    const zkiln_poseidon2_info *info = zkiln_poseidon2_describe(preset);
    const unsigned bytes = zkiln_field_describe(info->field)->bytes;
    const size_t width = read_count(r);
    const zkiln_view state = zkiln_host_view(read_items(r, width, bytes), width, ZKILN_FORM_PLAIN);
    const uint8_t *expected = read_items(r, width, bytes);

    if (width != info->width)
        record_fail(r, "the preset's width is %u", info->width);
    for (int on_device = 0; on_device < 2; on_device++) {
        uint8_t *result = scope_alloc(width * bytes);

        require_ok(r, zkiln_poseidon2_permute(on_device ? run->device : NULL, preset,
                                              zkiln_host_view(result, width, ZKILN_FORM_PLAIN),
                                              state, NULL, &r->error));
        require_bytes(r, on_device ? "state" : "the host's state", result, expected, width * bytes);
    }
}
