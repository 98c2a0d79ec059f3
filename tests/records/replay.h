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
replay_function replay_poseidon, replay_state, replay_constlen, replay_table, replay_chain;
/* poseidon2.c */
replay_function replay_perm;
/* extensions.c */
replay_function replay_ext_mul, replay_ext_eval;
/* merkle.c */
replay_function replay_ktree, replay_tree, replay_matrix, replay_hash, replay_cap, replay_open,
    replay_path, replay_sp1_commit;
/* ntt.c */
replay_function replay_root, replay_ntt;
/* blobs.c */
replay_function replay_blob;
/* challenger.c */
replay_function replay_challenger, replay_observe, replay_observe_digest, replay_skip,
    replay_sample, replay_sample_ext, replay_sample_bits, replay_check_witness, replay_grind;

/* Each releases what its records have kept, at the end of a file. */
void replay_end_trees(replay *run);
void replay_end_kzg(replay *run);

enum { SCALAR_BYTES = 32 };

/* Requires that the MSM of plain scalars gives `sum`, which it asks for in `result_form`. */
void require_msm(replay *run, record *r, const model_group *group, zkiln_view bases,
                 const uint8_t *scalars, uint32_t flags, zkiln_form result_form, model_point sum);

#endif
