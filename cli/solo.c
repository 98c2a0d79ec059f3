/* The team of one process. */
#include "team.h"

uint32_t team_size(void)
{
    return 1;
}

bool team_leads(void)
{
    return true;
}

bool team_compare(const command *which, const arguments *given)
{
    (void)which, (void)given;
    return true;
}

zkiln_range team_share(uint64_t count)
{
    return (zkiln_range){0, count};
}

bool team_agree(bool succeeded)
{
    return succeeded;
}

bool team_open(job *work, const char *spec)
{
    return job_open(work, spec);
}

bool team_interrupted(void)
{
    return job_interrupted();
}

zkiln_status team_pow(job *work, uint64_t *nonce, const uint8_t *seed, uint32_t bits,
                      zkiln_range *range)
{
    return zkiln_pow(work->device, zkiln_host_view(nonce, 1, ZKILN_FORM_PLAIN),
                     zkiln_host_view(seed, 1, ZKILN_FORM_BYTES), bits, range, &work->options,
                     &work->error);
}

zkiln_status team_scan(job *work, uint32_t *hits, uint64_t capacity, uint64_t *count,
                       const zkiln_scan_work *wanted, zkiln_range *range)
{
    return zkiln_scan(work->device, hits, capacity, count, wanted, range, &work->options,
                      &work->error);
}

zkiln_status team_msm(job *work, zkiln_group group, zkiln_view sum, zkiln_view bases,
                      zkiln_view scalars)
{
    return zkiln_msm(work->device, group, sum, bases, scalars, &work->options, &work->error);
}

zkiln_status team_merkle_root(job *work, zkiln_view root, const zkiln_merkle_params *params,
                              const zkiln_matrix *matrix)
{
    zkiln_merkle *tree;
    zkiln_status status =
        zkiln_merkle_commit(work->device, &tree, params, matrix, 1, &work->options, &work->error);

    if (status == ZKILN_OK)
        status = zkiln_merkle_cap(tree, root, NULL, &work->error);
    zkiln_merkle_destroy(tree);
    return status;
}
