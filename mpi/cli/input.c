/* Every rank opens a regular file for itself. Standard input reaches only rank 0, and a pipe can be
 * read only once, so rank 0 reads those, and each rank keeps a copy in a file in memory. */
#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include "ranks.h"

enum { PIECE_BYTES = 1 << 20 };
enum { NOT_REGULAR = -1, UNKNOWN = -2 }; /* in place of a file's size */

static int64_t size_of(const char *path)
{
    struct stat status;

    if (input_is_standard(path))
        return NOT_REGULAR;
    if (stat(path, &status) != 0)
        return UNKNOWN;
    return S_ISREG(status.st_mode) ? status.st_size : NOT_REGULAR;
}

/* The ranks may all be on one machine, so they share the limit. */
static bool keep(FILE *copy, const char *name, const uint8_t *piece, size_t count)
{
    const size_t limit = input_memory_limit() / team_size();

    if ((size_t)ftello(copy) + count > limit)
        report("%s: the limit is half of the machine's memory for the copies of all ranks, %zu "
               "bytes each; name a regular file, which has none",
               name, limit);
    else if (fwrite(piece, 1, count, copy) != count || fflush(copy) != 0)
        report("%s: cannot keep a copy: %s", name, strerror(errno));
    else
        return true;
    return false;
}

static bool receive(input *file, input *source)
{
    static uint8_t piece[PIECE_BYTES];
    size_t count = PIECE_BYTES;
    bool kept = true;

    source->started = true; /* the reader of the copy warns if it is empty */
    while (count == PIECE_BYTES) {
        if (!team_agree(kept && (!team_leads() || input_read(source, piece, sizeof piece, &count))))
            return false;
        MPI_Bcast(&count, sizeof count, MPI_BYTE, 0, MPI_COMM_WORLD);
        MPI_Bcast(piece, (int)count, MPI_BYTE, 0, MPI_COMM_WORLD);
        kept = keep(file->stream, file->name, piece, count);
    }
    rewind(file->stream);
    return kept;
}

static bool open_copy(input *file, const char *path)
{
    input source = {0};

    *file = (input){.name = input_name(path), .stream = fdopen(memfd_create("input", 0), "w+b")};
    if (!file->stream)
        report("%s: cannot keep a copy: %s", file->name, strerror(errno));

    const bool copied = team_agree(file->stream != NULL) &&
                        (!team_leads() || input_open_directly(&source, path)) &&
                        receive(file, &source);
    input_close(&source);
    return copied;
}

bool ranks_open_input(input *file, const char *path)
{
    const int64_t own_size = size_of(path);
    int64_t size = own_size;

    *file = (input){.name = input_name(path)};
    if (!team_agree(true))
        return false;
    MPI_Bcast(&size, 1, MPI_INT64_T, 0, MPI_COMM_WORLD);
    if (size == NOT_REGULAR)
        return open_copy(file, path);
    if (own_size == size || own_size == UNKNOWN)
        return input_open_directly(file, path);
    report("%s: it is not the file of %" PRId64 " bytes that rank 0 has", path, size);
    return false;
}
