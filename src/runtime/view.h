/* Operands: the caller's views, checked. */
#ifndef ZK_RUNTIME_VIEW_H
#define ZK_RUNTIME_VIEW_H

#include "operand.h"
#include "src/runtime/transfer.h"

enum { ZK_READ = 1, ZK_WRITE = 2 };

typedef struct {
    const char *name; /* of the argument; NULL if there is no operand */
    zkiln_view view;  /* with its size and stride filled in */
    uint32_t access;
    /* How a job walks through it. Each of the job's items takes `per_item` items of the view, or
     * with 0, every step takes the whole view. With `rows`, the view is that many vectors of equal
     * length, and a step takes the same range of each. */
    uint64_t per_item;
    uint64_t rows;
} zk_operand;

/* Each checks a view of items of `size` bytes, and returns an operand with one item for each of a
 * job's. After any failure it returns no operand. `device` may be NULL for host views alone. */
zk_operand zk_operand_of(zk_outcome *outcome, const zkiln_device *device, const char *name,
                         zkiln_view view, uint32_t access, uint64_t size);
/* ... which must have this form. */
zk_operand zk_operand_in_form(zk_outcome *outcome, const zkiln_device *device, const char *name,
                              zkiln_view view, uint32_t access, uint64_t size, zkiln_form form);
/* ... which must be plain or in Montgomery form. */
zk_operand zk_operand_of_elements(zk_outcome *outcome, const zkiln_device *device, const char *name,
                                  zkiln_view view, uint32_t access, uint64_t size);

/* ... of which a job takes one row for each of its items. */
zk_operand zk_operand_of_matrix(zk_outcome *outcome, const zkiln_device *device, const char *name,
                                const zkiln_matrix *matrix, uint32_t access, uint64_t size);

/* One of the library's own buffers, as an input that every step takes whole. */
zk_operand zk_operand_of_buffer(zk_outcome *outcome, const zkiln_device *device, const char *name,
                                zkiln_buffer *buffer);

/* Refuses an operand that does not have exactly `count` items. */
bool zk_require_count(zk_outcome *outcome, const zk_operand *operand, uint64_t count);

/* Records that a view's form is not one of those `wanted`. */
void zk_refuse_form(zk_outcome *outcome, const char *name, zkiln_form form, const char *wanted);

static inline bool zk_on_host(const zk_operand *operand)
{
    return operand->name && operand->view.place == ZKILN_PLACE_HOST;
}

/* The bytes from the start of the first item to the end of the last. */
uint64_t zk_operand_extent(const zk_operand *operand);

/* Whether two operands share a byte, and whether they are the very same items. */
bool zk_operands_overlap(const zk_operand *a, const zk_operand *b);
bool zk_operands_coincide(const zk_operand *a, const zk_operand *b);

/* The operand's items within its `data`, for a kernel or for the same code on the host. */
zk_layout zk_operand_layout(const zk_operand *operand);

/* Items [first, first + count) of each row of an operand in host memory. */
zk_host_items zk_operand_host_items(const zk_operand *operand, uint64_t first, uint64_t count);

#endif
