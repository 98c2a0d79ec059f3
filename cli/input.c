#include "input.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "progress.h"
#include "report.h"

enum { FIRST_CAPACITY = 1 << 16 };

bool input_is_standard(const char *path)
{
    return strcmp(path, "-") == 0;
}

const char *input_name(const char *path)
{
    return input_is_standard(path) ? "standard input" : path;
}

size_t input_memory_limit(void)
{
    return (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE) / 2;
}

bool (*input_opener)(input *file, const char *path) = input_open_directly;

bool input_open(input *file, const char *path)
{
    return input_opener(file, path);
}

bool input_open_directly(input *file, const char *path)
{
    *file = (input){.name = input_name(path),
                    .stream = input_is_standard(path) ? stdin : fopen(path, "rb")};
    if (!file->stream)
        report("%s: %s", file->name, strerror(errno));
    else if (!isatty(fileno(file->stream)))
        progress_begin_step("reading");
    else
        progress_end_step();
    return file->stream != NULL;
}

bool input_read(input *file, void *buffer, size_t capacity, size_t *count)
{
    *count = fread(buffer, 1, capacity, file->stream);
    if (ferror(file->stream)) {
        report("%s: %s", file->name, strerror(errno));
        return false;
    }
    if (!file->started && *count == 0) /* valid, but more often what a failed export leaves */
        report("warning: %s is empty", file->name);
    file->started = true;
    return true;
}

/* Standard input is never mapped, since an earlier reader may have taken its start. */
static bool map_file(input *file)
{
    const int descriptor = fileno(file->stream);
    struct stat status;

    if (file->stream == stdin || fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    void *bytes = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (bytes == MAP_FAILED)
        return false;
    file->bytes = bytes;
    file->size = (size_t)status.st_size;
    file->mapped = true;
    return true;
}

static bool read_to_end(input *file)
{
    const size_t limit = input_memory_limit();

    while (!feof(file->stream)) {
        if (file->size == limit) {
            report("%s: the limit is half of the machine's memory, %zu bytes; name a regular file, "
                   "which has none",
                   file->name, limit);
            return false;
        }
        const size_t wanted = file->size ? 2 * file->size : FIRST_CAPACITY;
        const size_t capacity = wanted < limit ? wanted : limit;
        uint8_t *larger = realloc(file->bytes, capacity);
        if (!larger) {
            report("%s: out of memory after %zu bytes", file->name, file->size);
            return false;
        }
        file->bytes = larger;

        size_t count;
        if (!input_read(file, file->bytes + file->size, capacity - file->size, &count))
            return false;
        file->size += count;
    }
    return true;
}

bool input_load(input *file, const char *path)
{
    return input_open(file, path) && (map_file(file) || read_to_end(file));
}

void input_close(input *file)
{
    if (file->stream && file->stream != stdin)
        fclose(file->stream);
    if (file->mapped)
        munmap(file->bytes, file->size);
    else
        free(file->bytes);
    *file = (input){.name = file->name};
}
