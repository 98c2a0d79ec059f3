/* Operands in each kind of memory, with rubbish around and between their items. The scope owns the
 * memory, which belongs to test_device. */
#ifndef TESTS_SUITES_OPERAND_H
#define TESTS_SUITES_OPERAND_H

#include "harness.h"

typedef enum placement {
    IN_HOST,
    IN_BUFFER, /* which ends with the last item */
    IN_PINNED,
    AT_PAGE_END, /* in host memory, just before a page that faults */
    IN_BUFFER_AT_OFFSET,
    /* Those below have a stride. "Odd" ones have no alignment at all. */
    IN_HOST_STRIDED,
    IN_BUFFER_ODD,
    IN_PINNED_STRIDED,
    IN_BUFFER_STRIDED,
    IN_HOST_ODD,
    PLACEMENT_COUNT,
    PACKED_PLACEMENT_COUNT = IN_HOST_STRIDED
} placement;

typedef struct operand {
    zkiln_view view;
    size_t item_bytes;
    size_t total_bytes; /* from view.data on */
    zkiln_device *device;
} operand;

/* Cycles through the placements. */
placement nth_placement(size_t n);
bool is_in_buffer(placement where);

/* With NULL items, as for an output, they are rubbish too. */
operand operand_new(placement where, zkiln_form form, const void *items, size_t count,
                    size_t item_bytes);

/* The items, packed. Fails if any byte around or between them has changed. */
uint8_t *operand_read(const operand *source);

/* These make no assertion, so any thread may call them. NULL items are rubbish, and a load fails
 * where operand_read would. */
zkiln_status operand_store(const operand *target, const void *items, zkiln_error *error);
bool operand_load(uint8_t *items, const operand *source);

#define expect_items(source, expected) compare_items(__FILE__, __LINE__, source, expected)
#define expect_untouched(output) compare_items(__FILE__, __LINE__, output, NULL)
void compare_items(const char *file, int line, const operand *source, const void *expected);

zkiln_buffer *new_buffer(uint64_t bytes);
zkiln_view host_bytes(const void *data, uint64_t count);
zkiln_view buffer_bytes(zkiln_buffer *buffer, uint64_t offset, uint64_t count);
uint8_t *random_bytes(size_t count);

#endif
