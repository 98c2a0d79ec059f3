/* Runs files of known answers through the public API. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "replay.h"
#include "tests/support/devices.h"

static const char USAGE[] =
    "Usage: replay FILE...    run the records of these files on ZKILN_DEVICE\n"
    "       replay --devices  list ZKILN_DEVICE if it is set, and otherwise every device\n"
    "The Aleo setup is found under ZKILN_VECTORS, by default ../shared/vectors.\n";

typedef enum outcome { PASSED, FAILED, SKIPPED, NOT_COUNTED, OUTCOME_COUNT } outcome;

static const struct record_kind {
    const char *keyword;
    replay_function *function; /* NULL where the library has no such operation */
    outcome success;
} KINDS[] = {
    {"group", replay_group, NOT_COUNTED},
    {"case", replay_case, PASSED},
    {"call", replay_call, PASSED},
    {"enc", replay_enc, PASSED},
    {"bad", replay_bad, PASSED},
    {"mont", replay_mont, PASSED},
    {"srs", replay_srs, PASSED},
    {"blake2s", replay_blake2s, PASSED},
    {"pow", replay_pow, PASSED},
    {"header", replay_header, PASSED},
    {"scan", replay_scan, PASSED},
    {"poseidon", replay_poseidon, PASSED},
    {"state", replay_state, PASSED},
    {"constlen", replay_constlen, PASSED},
    {"challenger", replay_challenger, NOT_COUNTED},
    {"observe", replay_observe, NOT_COUNTED},
    {"observe_digest", replay_observe_digest, NOT_COUNTED},
    {"skip", replay_skip, NOT_COUNTED},
    {"sample", replay_sample, PASSED},
    {"sample_ext", replay_sample_ext, PASSED},
    {"sample_bits", replay_sample_bits, PASSED},
    {"check_witness", replay_check_witness, PASSED},
    {"grind", replay_grind, PASSED},
    {"root", replay_root, PASSED},
    {"ntt", replay_ntt, PASSED},
    {"in", NULL, NOT_COUNTED},
    {"out", NULL, NOT_COUNTED},
    {"blob", replay_blob, PASSED},
    {"run", NULL, NOT_COUNTED},
    {"ext", NULL, NOT_COUNTED},
    {"table", replay_table, PASSED},
    {"perm", replay_perm, PASSED},
    {"ext_mul", replay_ext_mul, PASSED},
    {"ext_eval", replay_ext_eval, PASSED},
    {"ktree", replay_ktree, PASSED},
    {"chain", replay_chain, PASSED},
    {"tree", replay_tree, NOT_COUNTED},
    {"matrix", replay_matrix, NOT_COUNTED},
    {"hash", replay_hash, PASSED},
    {"cap", replay_cap, PASSED},
    {"open", replay_open, PASSED},
    {"path", replay_path, PASSED},
    {"sp1_commit", replay_sp1_commit, PASSED},
    {"te", NULL, SKIPPED},
};

static outcome dispatch(replay *run, record *r, const char *keyword)
{
    for (const struct record_kind *kind = KINDS; kind < KINDS + COUNT_OF(KINDS); kind++) {
        if (strcmp(keyword, kind->keyword) != 0)
            continue;
        if (kind->function != NULL) {
            kind->function(run, r);
            record_end_line(r);
        }
        return kind->success;
    }
    record_fail(r, "unknown keyword \"%s\"", keyword);
}

static outcome replay_record(replay *run, record *r, const char *keyword)
{
    if (setjmp(r->on_failure) != 0)
        return FAILED;
    return dispatch(run, r, keyword);
}

static void replay_file(zkiln_device *device, const char *path, unsigned long *tally)
{
    replay run = {.device = device};
    record r = {.path = path, .file = fopen(path, "r")};
    const char *keyword;

    while (r.file != NULL && (keyword = record_next_line(&r)) != NULL) {
        tally[replay_record(&run, &r, keyword)]++;
        scope_end();
    }
    if (r.file == NULL || ferror(r.file)) {
        fprintf(stderr, "%s: %s\n", path, strerror(errno));
        tally[FAILED]++;
    }
    if (r.file != NULL)
        fclose(r.file);
    free(r.line);
    replay_end_trees(&run);
    replay_end_kzg(&run);
    zkiln_poseidon_destroy(run.hasher);
    zkiln_buffer_destroy(run.script.device_state);
}

static int list_devices(void)
{
    const device_specs list = devices_to_test();

    for (size_t i = 0; i < list.count; i++)
        puts(list.specs[i]);
    return list.count > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv)
{
    unsigned long tally[OUTCOME_COUNT] = {0};
    zkiln_device *device;
    zkiln_error error;

    if (argc == 2 && strcmp(argv[1], "--devices") == 0)
        return list_devices();
    if (argc < 2 || argv[1][0] == '-') {
        fputs(USAGE, stderr);
        return 2;
    }
    if (zkiln_device_open(&device, NULL, NULL, &error) == ZKILN_OK) {
        for (int i = 1; i < argc; i++)
            replay_file(device, argv[i], tally);
        zkiln_device_close(device);
    } else {
        fprintf(stderr, "replay: %s\n", error.message);
    }
    printf("%lu passed, %lu failed, %lu skipped\n", tally[PASSED], tally[FAILED], tally[SKIPPED]);
    return tally[PASSED] > 0 && tally[FAILED] == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
