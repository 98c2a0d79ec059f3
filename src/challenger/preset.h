/* The challengers of params/challengers.def, as the rest of the library sees them. */
#ifndef ZK_CHALLENGER_PRESET_H
#define ZK_CHALLENGER_PRESET_H

#include "challenger/state.h"
#include "zkiln/challenger.h"

typedef struct {
    zkiln_challenger_info info;
    const char *instance;
    /* challenger_run, challenger_accept and challenger_grinder_of, on the host. */
    bool (*run)(uint8_t *state, const uint8_t *inputs, uint8_t *outputs, zk_challenger_call call);
    bool (*accept)(uint8_t *state, uint8_t *witness, zk_challenger_call call, uint32_t value);
    zk_grinder (*grinder_of)(const zk_challenger *state);
} zk_challenger_preset;

#define ZK_CHALLENGER(instance, ...) extern const zk_challenger_preset zk_challenger_##instance;
#include "params/challengers.def"
#undef ZK_CHALLENGER

#endif
