#include "records.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "report.h"

bool records_read_raw(records *list, const char *path, const char *noun, size_t size)
{
    if (!input_load(&list->file, path))
        return false;
    if (list->file.size % size != 0) {
        report("%s: the last %s is incomplete: the file's %zu bytes are no multiple of %zu",
               list->file.name, noun, list->file.size, size);
        return false;
    }
    list->data = list->file.bytes;
    list->count = list->file.size / size;
    return true;
}

bool records_read_usrs(records *list, const char *path, size_t point_size)
{
    const input *file = &list->file;
    uint64_t claimed = 1;

    if (!input_load(&list->file, path))
        return false;

    const size_t header = file->size == point_size ? 0 : sizeof claimed;
    if (file->size < header) {
        report("%s: %zu bytes are too few for the count that starts a usrs file", file->name,
               file->size);
        return false;
    }
    memcpy(&claimed, file->bytes, header);

    const size_t body = file->size - header;
    if (body % point_size != 0 || body / point_size != claimed) {
        report("%s: the usrs header counts %" PRIu64 " points of %zu bytes, but %zu bytes follow",
               file->name, claimed, point_size, body);
        return false;
    }
    list->data = file->bytes + header;
    list->count = claimed;
    return true;
}

void records_blame(const records *list, uint64_t index, const char *fault)
{
    char line[24] = "";

    if (list->lines && index < list->count)
        snprintf(line, sizeof line, ":%" PRIu64, list->lines[index]);
    report("%s%s: %s (counting from 0)", list->file.name, line, fault);
}

void records_release(records *list)
{
    input_close(&list->file);
    free(list->parsed);
    free(list->lines);
}
