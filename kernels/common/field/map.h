/* The operations of the kernel field_map. Those up to ZK_FIELD_MUL have two operands. */
#ifndef ZK_FIELD_MAP_H
#define ZK_FIELD_MAP_H

enum { ZK_FIELD_ADD, ZK_FIELD_SUB, ZK_FIELD_MUL, ZK_FIELD_SQUARE, ZK_FIELD_CONVERT };

#endif
