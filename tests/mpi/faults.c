/* Failures on one rank. The linker's --wrap puts these functions between the libraries. */
#include <stdio.h>

#include "ranks.h"

bool msm_is_pretended;

/* Thread-local, since libzkiln's own threads allocate too. */
static _Thread_local uint64_t countdown;
static _Thread_local bool in_libzkiln;

static bool strikes(void)
{
    return !in_libzkiln && countdown > 0 && --countdown == 0;
}

/* Tells whether a call of libzkiln is to go ahead. If so, `leave` must follow it. */
static bool enter(zkiln_error *error)
{
    if (strikes()) {
        *error = (zkiln_error){.message = "an injected failure"};
        return false;
    }
    return in_libzkiln = true;
}

static zkiln_status leave(zkiln_status status)
{
    in_libzkiln = false;
    return status;
}

/* NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp): the linker's names */
#define WRAPPED(name) __typeof__(name) __real_##name, __wrap_##name

void *__real_calloc(size_t count, size_t size);
void *__wrap_calloc(size_t count, size_t size);
WRAPPED(zkiln_device_describe);
WRAPPED(zkiln_msm);
WRAPPED(zkiln_pow);
WRAPPED(zkiln_scan);
WRAPPED(zkiln_merkle_commit);
WRAPPED(zkiln_merkle_open);

void *__wrap_calloc(size_t count, size_t size)
{
    return strikes() ? NULL : __real_calloc(count, size);
}

/* Whatever the device, the even ranks seem to share one small GPU, and the odd ones to have none.
 */
const zkiln_device_info *__wrap_zkiln_device_describe(const zkiln_device *device)
{
    static const zkiln_device_info seeming[] = {{.uuid = "0123", .kind = ZKILN_DEVICE_GPU},
                                                {.kind = ZKILN_DEVICE_CPU}};

    return in_libzkiln ? __real_zkiln_device_describe(device) : &seeming[test_rank % 2];
}

zkiln_status __wrap_zkiln_msm(zkiln_device *device, zkiln_group group, zkiln_view results,
                              zkiln_view bases, zkiln_view scalars, const zkiln_options *options,
                              zkiln_error *error)
{
    if (msm_is_pretended) {
        *error = (zkiln_error){3, "point 3 is bad"};
        return is_last_rank() ? ZKILN_ERR_DATA : ZKILN_OK;
    }
    return enter(error)
               ? leave(__real_zkiln_msm(device, group, results, bases, scalars, options, error))
               : ZKILN_ERR_DEVICE;
}

zkiln_status __wrap_zkiln_pow(zkiln_device *device, zkiln_view nonce, zkiln_view seed,
                              uint32_t bits, zkiln_range *range, const zkiln_options *options,
                              zkiln_error *error)
{
    return enter(error) ? leave(__real_zkiln_pow(device, nonce, seed, bits, range, options, error))
                        : ZKILN_ERR_DEVICE;
}

zkiln_status __wrap_zkiln_scan(zkiln_device *device, uint32_t *hits, uint64_t capacity,
                               uint64_t *hit_count, const zkiln_scan_work *work, zkiln_range *range,
                               const zkiln_options *options, zkiln_error *error)
{
    return enter(error) ? leave(__real_zkiln_scan(device, hits, capacity, hit_count, work, range,
                                                  options, error))
                        : ZKILN_ERR_DEVICE;
}

zkiln_status __wrap_zkiln_merkle_commit(zkiln_device *device, zkiln_merkle **tree,
                                        const zkiln_merkle_params *params,
                                        const zkiln_matrix *matrices, uint64_t count,
                                        const zkiln_options *options, zkiln_error *error)
{
    return enter(error) ? leave(__real_zkiln_merkle_commit(device, tree, params, matrices, count,
                                                           options, error))
                        : ZKILN_ERR_DEVICE;
}

zkiln_status __wrap_zkiln_merkle_open(const zkiln_merkle *tree,
                                      const zkiln_merkle_openings *openings,
                                      const zkiln_matrix *matrices, uint64_t count,
                                      const zkiln_options *options, zkiln_error *error)
{
    return enter(error)
               ? leave(__real_zkiln_merkle_open(tree, openings, matrices, count, options, error))
               : ZKILN_ERR_DEVICE;
}
/* NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */

void expect_every_fault_to_spread(zkiln_status (*work)(void *context), void *context)
{
    char culprit[32] = "";

    if (test_size > 1)
        snprintf(culprit, sizeof culprit, "rank %d: ", test_size - 1);
    for (uint64_t n = 1;; n++) {
        countdown = is_last_rank() ? n : 0;

        const zkiln_status status = work(context);
        int struck = countdown == 0;
        countdown = 0;
        MPI_Bcast(&struck, 1, MPI_INT, test_size - 1, test_comm);
        if (!struck) {
            expect(status == ZKILN_OK && n > 2);
            return;
        }
        expect(all_were_told(culprit));
        expect(status ==
               (strstr(test_error.message, "injected") ? ZKILN_ERR_DEVICE : ZKILN_ERR_MEMORY));
    }
}
