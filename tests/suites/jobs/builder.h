/* What the files of this folder share. Each has a table with the kinds of its topic. */
#ifndef TESTS_SUITES_JOBS_BUILDER_H
#define TESTS_SUITES_JOBS_BUILDER_H

#include "tests/suites/job.h"

/* The items of an element-wise job repeat with this prime period, so a long job is cheap to model.
 */
enum { PERIOD = 61 };

typedef struct builder {
    job made;
    placement output_in, inputs_in;
} builder;

typedef struct job_type {
    const char *name;
    void (*build)(builder *b);
    zkiln_status (*run)(const job *j, const zkiln_options *options, zkiln_error *error);
    unsigned traits;
} job_type;

extern const job_type vector_jobs[JOB_KIND_COUNT], curve_jobs[JOB_KIND_COUNT],
    matrix_jobs[JOB_KIND_COUNT], hash_jobs[JOB_KIND_COUNT], tree_jobs[JOB_KIND_COUNT],
    search_jobs[JOB_KIND_COUNT];

typedef enum role { INPUT, RESULT } role;

/* Each adds the next operand: an input with these values, or room for a result that is to have
 * them. */
void add_items(builder *b, role as, zkiln_form form, const uint8_t *items, size_t count,
               size_t item_bytes);
void add_elements(builder *b, role as, const model_field *field, const number *values,
                  size_t count);
/* ... an input that lies somewhere already. */
void add_placed(builder *b, operand input);

/* `width` items of the period for each of the job's. */
void *repeated(const builder *b, const void *period, size_t width, size_t item_bytes);
void add_periodic(builder *b, role as, const model_field *field, const number *period,
                  size_t width);

/* Lets the operand that was added last have any count. */
void allow_any_count(builder *b);

/* Rounds the job's count up to a power of two, and returns its logarithm. */
unsigned round_count_up(builder *b);

/* For an operation that needs no device if all is in host memory: moves the inputs to a buffer. */
void keep_on_device(builder *b);

/* The options of the call that reads a handle, where those of the job went to the one that made
 * it; NULL if it is not to be read. */
const zkiln_options *reading_options(const job *j, const zkiln_options *options,
                                     zkiln_options *storage);

static inline zkiln_view view_of(const job *j, size_t index)
{
    return j->operands[index].view;
}

/* The operand as a matrix whose other side is the job's count. */
zkiln_matrix columns_of(const job *j, size_t index, size_t height, zkiln_major major);
zkiln_matrix rows_of(const job *j, size_t index, size_t width, zkiln_major major);

#endif
