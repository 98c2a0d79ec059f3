/* The kernel cache: compiled programs in a folder of the user's own, one to a file.
 *
 * The folder is ZKILN_KERNEL_CACHE, or else zkiln in XDG_CACHE_HOME or in ~/.cache. A file's name
 * is its key in hex. It holds a seal, which is a hash of the key and the program, and then the
 * program. Nothing here fails a call: what cannot be read is missing, and what cannot be written is
 * dropped.
 */
#ifndef ZK_OPENCL_CACHE_H
#define ZK_OPENCL_CACHE_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { ZK_CACHE_SEAL_BYTES = 32, ZK_CACHE_MAX_PROGRAM_BYTES = 1 << 26 };

typedef struct {
    uint32_t key[8];
    char path[PATH_MAX];
} zk_cache_entry;

/* Finds the place of the program that these texts determine, and makes the folder if need be. False
 * if there is no cache, as without ZKILN_KERNEL_CACHE unless there is to be one `by_default`. */
bool zk_cache_locate(zk_cache_entry *entry, const char *const *texts, size_t count,
                     bool by_default);

/* The program, for the caller to free; NULL unless it is exactly what this user stored there. */
uint8_t *zk_cache_read(const zk_cache_entry *entry, size_t *size);

/* Replaces the entry in one step, so that no other process sees a part of it. */
void zk_cache_write(const zk_cache_entry *entry, const uint8_t *program, size_t size);

#endif
