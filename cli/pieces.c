/* The text is cut after the line that holds every PIECE_BYTES-th byte. Threads parse the pieces in
 * any order, and then take turns in the order of the file to learn where their numbers go. */
#include "pieces.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "number.h"

#ifndef PIECE_BYTES /* the fuzzer's are tiny */
#define PIECE_BYTES (1 << 18)
#endif

/* A line that runs more than a quarter of a piece past its cut is left to the scanner. */
enum { READ_BYTES = PIECE_BYTES + PIECE_BYTES / 4, MAX_NUMBERS = READ_BYTES / 2 + 1 };
enum { MAX_THREADS = 32 };

/* The text before a piece. */
typedef struct position {
    uint64_t pieces, numbers, lines;
    scanner_row last_row;
} position;

typedef struct reading {
    int descriptor;
    uint64_t start, end; /* in the file */
    record_shape shape;
    uint64_t most_numbers;
    uint8_t *values;
    uint64_t *lines;

    atomic_uint_fast64_t next_piece;
    pthread_mutex_t lock; /* for the rest */
    pthread_cond_t advanced;
    position done;
    bool failed;
} reading;

typedef struct piece {
    uint64_t index, count;
    scanner text;
    char bytes[READ_BYTES];
    uint32_t lines[MAX_NUMBERS]; /* within the piece, from 1 */
    uint8_t values[];
} piece;

/* Finds the end of the line that holds byte `at`. NULL if that is too far. */
static const char *after_line(const piece *part, size_t at, size_t size, bool is_last)
{
    const char *end = at < size ? memchr(part->bytes + at, '\n', size - at) : NULL;

    return end ? end + 1 : is_last ? part->bytes + size : NULL;
}

static bool parse_piece(const reading *all, piece *part)
{
    const uint64_t offset = all->start + part->index * PIECE_BYTES;
    const bool is_last = all->end - offset <= READ_BYTES;
    const size_t size = is_last ? all->end - offset : READ_BYTES;
    const size_t bytes = number_bytes(all->shape.field);
    scanner *text = &part->text;

    if (pread(all->descriptor, part->bytes, size, (off_t)offset) != (ssize_t)size)
        return false;

    const char *start = part->index ? after_line(part, 0, size, is_last) : part->bytes;
    const char *end = after_line(part, PIECE_BYTES, size, is_last);
    if (!start || !end)
        return false;
    scanner_open_piece(text, start, end);
    for (part->count = 0; scanner_next(text); part->count++) {
        part->lines[part->count] = (uint32_t)text->line;
        if (number_parse_element(part->values + part->count * bytes, all->shape.field, text->word,
                                 text->length) != NUMBER_OK)
            return false;
    }
    return !text->failed;
}

/* Waits for the piece's turn. False once any piece has failed; NULL is one that has. */
static bool take_turn(reading *all, const piece *part, position *before)
{
    position *done = &all->done;

    pthread_mutex_lock(&all->lock);
    while (part && !all->failed && done->pieces != part->index)
        pthread_cond_wait(&all->advanced, &all->lock);
    *before = *done;

    const bool fits = part && !all->failed && done->numbers + part->count <= all->most_numbers &&
                      !scanner_rows_show_gap(done->last_row, part->text.first_row);
    if (fits)
        *done = (position){done->pieces + 1, done->numbers + part->count,
                           done->lines + part->text.line - 1,
                           part->count ? part->text.last_row : done->last_row};
    all->failed = !fits;
    pthread_cond_broadcast(&all->advanced);
    pthread_mutex_unlock(&all->lock);
    return fits;
}

static void store_piece(const reading *all, const piece *part, position before)
{
    const size_t bytes = number_bytes(all->shape.field);
    const uint64_t per_record = all->shape.numbers;

    memcpy(all->values + before.numbers * bytes, part->values, part->count * bytes);
    for (uint64_t record = (before.numbers + per_record - 1) / per_record;
         all->lines && record * per_record < before.numbers + part->count; record++)
        all->lines[record] = before.lines + part->lines[record * per_record - before.numbers];
}

static void *read_pieces(void *argument)
{
    reading *all = argument;
    piece *part = malloc(sizeof *part + MAX_NUMBERS * number_bytes(all->shape.field));
    position before;

    for (uint64_t index; (index = all->next_piece++) * PIECE_BYTES < all->end - all->start;) {
        if (part)
            part->index = index;
        if (!take_turn(all, part && parse_piece(all, part) ? part : NULL, &before) || !part)
            break;
        store_piece(all, part, before);
    }
    free(part);
    return NULL;
}

static void read_on_threads(reading *all)
{
    const uint64_t cores = (uint64_t)sysconf(_SC_NPROCESSORS_ONLN);
    const uint64_t pieces = (all->end - all->start) / PIECE_BYTES;
    pthread_t helpers[MAX_THREADS - 1];
    size_t count = 0;

    while (count + 1 < MAX_THREADS && count + 1 < cores && count + 1 < pieces &&
           pthread_create(&helpers[count], NULL, read_pieces, all) == 0)
        count++;
    read_pieces(all);
    while (count > 0)
        pthread_join(helpers[--count], NULL);
}

bool pieces_read(records *list, const scanner *text, record_shape shape, size_t most)
{
    reading all = {fileno(text->file->stream), .shape = shape, .lock = PTHREAD_MUTEX_INITIALIZER,
                   .advanced = PTHREAD_COND_INITIALIZER};
    struct stat status;

    if (fstat(all.descriptor, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    all.start = (uint64_t)(ftello(text->file->stream) - (text->end - text->next));
    all.end = (uint64_t)status.st_size;
    if (all.end < all.start + PIECE_BYTES)
        return false;

    /* Room for numbers of one digit. The pages that stay untouched cost nothing. */
    const uint64_t possible = (all.end - all.start) / 2 / shape.numbers + 1;
    const uint64_t room = possible < most ? possible : most;
    all.most_numbers = room * shape.numbers;
    all.values = malloc(all.most_numbers * number_bytes(shape.field));
    all.lines = shape.keeps_lines ? malloc(room * sizeof *all.lines) : NULL;
    all.failed = !all.values || (shape.keeps_lines && !all.lines);
    if (!all.failed)
        read_on_threads(&all);
    if (all.failed || all.done.numbers % shape.numbers != 0) {
        free(all.values);
        free(all.lines);
        return false;
    }
    list->data = list->parsed = all.values;
    list->lines = all.lines;
    list->count = all.done.numbers / shape.numbers;
    return true;
}
