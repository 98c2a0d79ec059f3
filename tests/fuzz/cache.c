/* Entries of the kernel cache. The input is a program and some damage to its file. The second
 * reader is a copy of that file: the cache must give the program back exactly if the two are the
 * same. A seal is no secret, and the fuzzer learns the right one from the comparison, so a file
 * with a new seal may also be a sound entry of another program. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "backends/opencl/cache.h"
#include "fuzz.h"

enum { MAX_FILE_BYTES = 1024 };

static char folder[] = P_tmpdir "/zkiln-XXXXXX";

static void remove_folder(void)
{
    rmdir(folder);
}

static size_t load(const char *path, uint8_t bytes[MAX_FILE_BYTES])
{
    FILE *file = fopen(path, "rb");
    if (!file)
        abort();
    const size_t size = fread(bytes, 1, MAX_FILE_BYTES, file);
    fclose(file);
    return size;
}

static void save(const char *path, const uint8_t *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0)
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static bool has_folder;
    if (!has_folder &&
        (!mkdtemp(folder) || setenv("ZKILN_KERNEL_CACHE", folder, 1) || atexit(remove_folder)))
        abort();
    has_folder = true;

    const char key[] = {(char)take_byte(&data, &size), '\0'};
    const int8_t growth = (int8_t)take_byte(&data, &size);
    const size_t at = 2 * (size_t)take_byte(&data, &size);
    const size_t patch_size = take_byte(&data, &size);
    zk_cache_entry entry;
    if (size <= patch_size || size > MAX_FILE_BYTES / 2)
        return -1;
    const uint8_t *program = data + patch_size;
    size -= patch_size;
    if (!zk_cache_locate(&entry, (const char *[]){key}, 1, false))
        abort();
    zk_cache_write(&entry, program, size);

    uint8_t sound[MAX_FILE_BYTES] = {0}, damaged[MAX_FILE_BYTES];
    size_t sound_size = load(entry.path, sound);
    const size_t damaged_size = (size_t)labs((long)sound_size + growth);
    assert(sound_size == ZK_CACHE_SEAL_BYTES + size);
    memcpy(damaged, sound, sizeof damaged);
    memcpy(damaged + at, data, patch_size);
    save(entry.path, damaged, damaged_size);

    size_t found_size;
    uint8_t *found = zk_cache_read(&entry, &found_size);
    if (found && memcmp(damaged, sound, ZK_CACHE_SEAL_BYTES) != 0) {
        assert(found_size != size || memcmp(found, program, size) != 0);
        program = damaged + ZK_CACHE_SEAL_BYTES;
        size = damaged_size - ZK_CACHE_SEAL_BYTES;
        zk_cache_write(&entry, program, size);
        sound_size = load(entry.path, sound);
    }
    unlink(entry.path);
    assert(!found == (damaged_size != sound_size || memcmp(damaged, sound, sound_size) != 0));
    assert(!found || (found_size == size && memcmp(found, program, size) == 0));
    free(found);
    return 0;
}
