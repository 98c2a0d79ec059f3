#include "shared.h"

#include <pthread.h>

/* Allocating and wiping a buffer takes longer than a small product. So a few of each size up to
 * 128 MiB are kept, which makes less than 1 GiB in all. */
enum { MAX_SPARE_LOG_BYTES = 27, SPARES_PER_SIZE = 4 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static zkiln_device *shared_device; /* never closed: other threads may be calling at exit */
static struct {
    zkiln_buffer *buffers[SPARES_PER_SIZE];
    size_t count;
} spares[MAX_SPARE_LOG_BYTES + 1];

zkiln_status zk_snarkvm_device(zkiln_device **device, zkiln_error *error)
{
    pthread_mutex_lock(&lock);
    const zkiln_status status =
        shared_device ? ZKILN_OK : zkiln_device_open(&shared_device, NULL, NULL, error);
    *device = shared_device;
    pthread_mutex_unlock(&lock);
    return status;
}

zkiln_status zk_snarkvm_take_buffer(zkiln_buffer **buffer, uint32_t log_bytes, zkiln_error *error)
{
    *buffer = NULL;
    pthread_mutex_lock(&lock);
    zkiln_device *device = shared_device;
    if (log_bytes <= MAX_SPARE_LOG_BYTES && spares[log_bytes].count > 0)
        *buffer = spares[log_bytes].buffers[--spares[log_bytes].count];
    pthread_mutex_unlock(&lock);
    return *buffer ? ZKILN_OK
                   : zkiln_buffer_create(device, buffer, UINT64_C(1) << log_bytes, error);
}

void zk_snarkvm_return_buffer(zkiln_buffer *buffer, uint32_t log_bytes)
{
    pthread_mutex_lock(&lock);
    if (log_bytes <= MAX_SPARE_LOG_BYTES && spares[log_bytes].count < SPARES_PER_SIZE) {
        spares[log_bytes].buffers[spares[log_bytes].count++] = buffer;
        buffer = NULL;
    }
    pthread_mutex_unlock(&lock);
    zkiln_buffer_destroy(buffer);
}
