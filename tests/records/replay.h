/* One function for each kind of record. It reads the fields after the keyword, makes the calls, and
 * returns only if all was right. */
#ifndef TESTS_RECORDS_REPLAY_H
#define TESTS_RECORDS_REPLAY_H

#include "record.h"

/* A challenger script runs twice over: on the calling thread, and in kernels. */
typedef struct script {
    zkiln_challenger_preset preset; /* 0 before the first `challenger` record */
    zkiln_challenger_state host_state;
    zkiln_buffer *device_state;
} script;

/* What lasts from one record to the next. */
typedef struct replay {
    zkiln_device *device;
    const model_group *group;
    script script;
    zkiln_poseidon *hasher; /* the one last used */
    zkiln_poseidon_params hasher_params;
    struct tree_script *trees;
    struct kzg_setup *kzg;
} replay;

typedef void replay_function(replay *run, record *r);

/* curves.c */
replay_function replay_group, replay_case, replay_enc, replay_bad, replay_mont;
/* precompiles.c */
replay_function replay_call;
/* srs.c */
replay_function replay_srs;
/* blake2s.c */
replay_function replay_blake2s, replay_pow, replay_header, replay_scan;
/* poseidon.c */
replay_function replay_poseidon, replay_state, replay_constlen;
/* challenger.c */
replay_function replay_challenger, replay_observe, replay_observe_digest, replay_skip,
    replay_sample, replay_sample_ext, replay_sample_bits, replay_check_witness, replay_grind;
replay_function replay_root __attribute__((weak));       /* PENDING */
replay_function replay_ntt __attribute__((weak));        /* PENDING */
replay_function replay_blob __attribute__((weak));       /* PENDING */
replay_function replay_table __attribute__((weak));      /* PENDING */
replay_function replay_perm __attribute__((weak));       /* PENDING */
replay_function replay_ext_mul __attribute__((weak));    /* PENDING */
replay_function replay_ext_eval __attribute__((weak));   /* PENDING */
replay_function replay_ktree __attribute__((weak));      /* PENDING */
replay_function replay_chain __attribute__((weak));      /* PENDING */
replay_function replay_hash __attribute__((weak));       /* PENDING */
replay_function replay_cap __attribute__((weak));        /* PENDING */
replay_function replay_open __attribute__((weak));       /* PENDING */
replay_function replay_path __attribute__((weak));       /* PENDING */
replay_function replay_sp1_commit __attribute__((weak)); /* PENDING */
replay_function replay_tree __attribute__((weak));       /* PENDING */
replay_function replay_matrix __attribute__((weak));     /* PENDING */

/* Each releases what its records have kept, at the end of a file. */
void replay_end_trees(replay *run) __attribute__((weak)); /* PENDING */
void replay_end_kzg(replay *run) __attribute__((weak));   /* PENDING */

enum { SCALAR_BYTES = 32 };

/* Requires that the MSM of plain scalars gives `sum`, which it asks for in `result_form`. */
void require_msm(replay *run, record *r, const model_group *group, zkiln_view bases,
                 const uint8_t *scalars, uint32_t flags, zkiln_form result_form, model_point sum);

#endif
