/* Packing elements of a 31-bit field into the large field `cell`. */
#ifndef ZK_HASH_PACKING_H
#define ZK_HASH_PACKING_H

/* The sum of values[i] * 2^(31 i), over eight integers below 2^31. */
ZK_FN cell cell_pack(const u32 *values)
{
    cell plain;
    ZK_UNROLL
    for (u32 i = 0; i < 8; i++)
        plain.word[i] = values[i] >> i | (i < 7 ? values[i + 1] << (31 - i) : 0);
    return cell_from_plain(plain);
}

#endif
