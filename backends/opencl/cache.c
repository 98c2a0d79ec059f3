#include "backends/opencl/cache.h"

#include "hash/blake2s.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

/* The BLAKE2s of a block that holds an earlier hash, followed by some bytes. */
static blake2s_words hash_after(blake2s_words earlier, const void *bytes, size_t size)
{
    uint32_t block[16] = {0};
    memcpy(block, &earlier, sizeof earlier);
    blake2s_words h = blake2s_start();
    for (size_t done = 0;;) {
        h = blake2s_compress(h, block, (uint32_t)(sizeof block + done), done == size, 1);
        if (done == size)
            return h;
        const size_t taken = size - done < sizeof block ? size - done : sizeof block;
        memset(block, 0, sizeof block);
        memcpy(block, (const uint8_t *)bytes + done, taken);
        done += taken;
    }
}

static blake2s_words seal_of(const zk_cache_entry *entry, const uint8_t *program, size_t size)
{
    blake2s_words key;
    memcpy(&key, entry->key, sizeof key);
    return hash_after(key, program, size);
}

/* Whoever can write an entry can run code in this process. */
static bool is_private(const struct stat *status)
{
    return status->st_uid == geteuid() && !(status->st_mode & (S_IWGRP | S_IWOTH));
}

/* Adds a part to a path, and makes that folder unless it is there. */
static bool descend(char *path, const char *part)
{
    enum { FILE_NAME_ROOM = 80 };
    if (strlen(path) + strlen(part) + FILE_NAME_ROOM > PATH_MAX)
        return false;
    memcpy(path + strlen(path), part, strlen(part) + 1);
    mkdir(path, S_IRWXU);
    return true;
}

static bool make_folder(char *path, bool by_default)
{
    const char *named = secure_getenv("ZKILN_KERNEL_CACHE");
    const char *caches = secure_getenv("XDG_CACHE_HOME");
    const char *home = secure_getenv("HOME");
    *path = '\0';
    if (named || !by_default)
        return named && descend(path, named);
    if (caches && *caches == '/') /* XDG's rule is to ignore a relative one */
        return descend(path, caches) && descend(path, "/zkiln");
    return home && *home == '/' && descend(path, home) && descend(path, "/.cache") &&
           descend(path, "/zkiln");
}

bool zk_cache_locate(zk_cache_entry *entry, const char *const *texts, size_t count, bool by_default)
{
    struct stat folder;
    if (!make_folder(entry->path, by_default) || stat(entry->path, &folder) != 0 ||
        !S_ISDIR(folder.st_mode) || !is_private(&folder))
        return false;

    blake2s_words key = {0};
    for (size_t i = 0; i < count; i++)
        key = hash_after(key, texts[i], strlen(texts[i]));
    memcpy(entry->key, &key, sizeof key);
    char *name = stpcpy(entry->path + strlen(entry->path), "/");
    for (size_t i = 0; i < sizeof key; i++)
        name += sprintf(name, "%02x", ((const uint8_t *)&key)[i]);
    return true;
}

static uint8_t *read_sealed(const zk_cache_entry *entry, int file, size_t *size)
{
    struct stat status;
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode) || !is_private(&status) ||
        status.st_size <= ZK_CACHE_SEAL_BYTES ||
        status.st_size > ZK_CACHE_SEAL_BYTES + ZK_CACHE_MAX_PROGRAM_BYTES)
        return NULL;
    *size = (size_t)status.st_size - ZK_CACHE_SEAL_BYTES;

    blake2s_words found;
    uint8_t *program = malloc(*size);
    const struct iovec parts[] = {{&found, sizeof found}, {program, *size}};
    if (program && readv(file, parts, 2) == status.st_size) {
        const blake2s_words wanted = seal_of(entry, program, *size);
        if (memcmp(&found, &wanted, sizeof found) == 0)
            return program;
    }
    free(program);
    return NULL;
}

uint8_t *zk_cache_read(const zk_cache_entry *entry, size_t *size)
{
    /* Opening a pipe would otherwise wait for a writer. */
    const int file = open(entry->path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (file < 0)
        return NULL;
    uint8_t *program = read_sealed(entry, file, size);
    close(file);
    return program;
}

/* There is no fsync, since the seal tells what a crash has cut short. */
void zk_cache_write(const zk_cache_entry *entry, const uint8_t *program, size_t size)
{
    struct rlimit largest_file; /* to pass it raises a signal, which ends the process */
    if (size > ZK_CACHE_MAX_PROGRAM_BYTES || getrlimit(RLIMIT_FSIZE, &largest_file) != 0 ||
        ZK_CACHE_SEAL_BYTES + size > largest_file.rlim_cur)
        return;
    char draft[PATH_MAX + sizeof ".XXXXXX"];
    snprintf(draft, sizeof draft, "%s.XXXXXX", entry->path);
    const int file = mkostemp(draft, O_CLOEXEC);
    if (file < 0)
        return;

    blake2s_words seal = seal_of(entry, program, size);
    const struct iovec parts[] = {{&seal, sizeof seal}, {(void *)program, size}};
    const bool written = writev(file, parts, 2) == (ssize_t)(sizeof seal + size);
    if (close(file) != 0 || !written || rename(draft, entry->path) != 0)
        unlink(draft);
}
