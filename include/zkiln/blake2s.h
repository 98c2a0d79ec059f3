/* BLAKE2s-256 (RFC 7693, with no key), and two nonce searches over it. */
#ifndef ZKILN_BLAKE2S_H
#define ZKILN_BLAKE2S_H

#include "options.h"
#include "view.h"

/** Hashes a batch of messages of one length. Both views have ZKILN_FORM_BYTES and the same count.
 *
 *  digests   Items of 32 bytes.
 *  messages  Items of `size` bytes, from 0 to 2^24.
 */
ZKILN_API zkiln_status zkiln_blake2s(zkiln_device *device, zkiln_view digests, zkiln_view messages,
                                     const zkiln_options *options, zkiln_error *error);

/** Finds the smallest nonce of a range that proves work, by boojum's rule.
 *
 *  The message is the seed and then the nonce, as 8 little-endian bytes. The nonce is valid when
 *  the first 8 bytes of the digest, as a little-endian integer, are a multiple of 2^bits.
 *
 *  nonce  One uint64_t, in ZKILN_FORM_PLAIN. Written only when there is an answer.
 *  seed   One item of 32 bytes, in ZKILN_FORM_BYTES.
 *  bits   0 to 64.
 *  range  May end at 2^64, but not pass it.
 *
 *  Returns ZKILN_NOT_FOUND when the range holds no valid nonce.
 */
ZKILN_API zkiln_status zkiln_pow(zkiln_device *device, zkiln_view nonce, zkiln_view seed,
                                 uint32_t bits, zkiln_range *range, const zkiln_options *options,
                                 zkiln_error *error);

typedef enum zkiln_nonce_order {
    ZKILN_NONCE_LE = 1, /* as the chain stores its nonce */
    ZKILN_NONCE_BE = 2  /* as ccminer counts */
} zkiln_nonce_order;

/** What a header scan looks for. A counter is a hit when the digest of the header, with that
 *  counter in its last four bytes, is at most the target. */
typedef struct zkiln_scan_work {
    uint8_t header[80]; /* the last four bytes are ignored */
    uint8_t target[32]; /* a little-endian integer, as the digest is read too */
    zkiln_nonce_order order;
    uint32_t reserved[3]; /* must be zero */
} zkiln_scan_work;

/** Finds every hit of a range, in ascending order, and hashes each again on the host.
 *
 *  hits       Room for `capacity` counters, at least one.
 *  hit_count  Receives the number stored, whatever the status. They are all the hits of the part
 *             of the range that was covered.
 *  range      May end at 2^32, but not pass it.
 *
 *  Returns ZKILN_OK or, with no hit, ZKILN_NOT_FOUND once the whole range is covered, and
 *  ZKILN_MORE when the array filled up before that. The call always blocks.
 */
ZKILN_API zkiln_status zkiln_scan(zkiln_device *device, uint32_t *hits, uint64_t capacity,
                                  uint64_t *hit_count, const zkiln_scan_work *work,
                                  zkiln_range *range, const zkiln_options *options,
                                  zkiln_error *error);

#endif
