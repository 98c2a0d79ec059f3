/* The operations of the kernel field_map. Those up to ZK_FIELD_MUL have two operands. */
#ifndef ZK_FIELD_MAP_H
#define ZK_FIELD_MAP_H

enum { ZK_FIELD_ADD, ZK_FIELD_SUB, ZK_FIELD_MUL, ZK_FIELD_SQUARE, ZK_FIELD_CONVERT };

/* The consecutive elements that a work-item takes at once. */
#define ZK_PACK_ELEMENTS(element_bytes) (1 + 15 / (element_bytes))

/* A work-item inverts this many packs in its registers, if an element is no larger than that. */
enum { ZK_INVERTED_PACKS = 8, ZK_NARROW_BYTES = 16 };

#endif
