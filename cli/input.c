#include "input.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "report.h"

enum { FIRST_CAPACITY = 1 << 16 };

bool input_is_standard(const char *path)
{
    return strcmp(path, "-") == 0;
}

static bool map_file(input *file, int descriptor)
{
    struct stat status;

    if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    void *bytes = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (bytes == MAP_FAILED)
        return false;
    file->bytes = bytes;
    file->size = (size_t)status.st_size;
    file->mapped = true;
    return true;
}

/* Leaves the cause of a failure in errno. */
static bool read_to_end(input *file, int descriptor)
{
    size_t capacity = 0;

    for (;;) {
        if (file->size == capacity) {
            capacity = capacity ? 2 * capacity : FIRST_CAPACITY;
            uint8_t *larger = realloc(file->bytes, capacity);
            if (!larger)
                return false;
            file->bytes = larger;
        }
        const ssize_t count = read(descriptor, file->bytes + file->size, capacity - file->size);
        if (count <= 0)
            return count == 0;
        file->size += (size_t)count;
    }
}

bool input_open(input *file, const char *path)
{
    const bool standard = input_is_standard(path);
    const int descriptor = standard ? STDIN_FILENO : open(path, O_RDONLY);

    *file = (input){.name = standard ? "standard input" : path};
    /* Standard input is never mapped, since an earlier reader may have taken its start. */
    const bool loaded = descriptor >= 0 && ((!standard && map_file(file, descriptor)) ||
                                            read_to_end(file, descriptor));
    if (!loaded)
        report("%s: %s", file->name, strerror(errno));
    else if (file->size == 0) /* valid, but more often what a failed export leaves */
        report("warning: %s is empty", file->name);
    if (!standard && descriptor >= 0)
        close(descriptor);
    return loaded;
}

void input_close(input *file)
{
    if (file->mapped)
        munmap(file->bytes, file->size);
    else
        free(file->bytes);
    *file = (input){.name = file->name};
}
