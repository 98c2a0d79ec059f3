/* Poseidon hashers, for operations that hash as a part of their own work. */
#ifndef ZK_HASH_POSEIDON_PRIVATE_H
#define ZK_HASH_POSEIDON_PRIVATE_H

#include "src/field/field.h"
#include "src/runtime/job.h"
#include "zkiln/poseidon.h"

typedef struct {
    const zk_field *field;
    uint32_t arity;
    uint32_t length; /* elements in a message */
} zk_poseidon_facts;

zk_poseidon_facts zk_poseidon_facts_of(const zkiln_poseidon *hasher);

/* Whether the hasher was made for this device, or for its group. */
bool zk_poseidon_is_of(const zkiln_poseidon *hasher, const zkiln_device *device);

/* The messages that a device hashes in about ten milliseconds. */
uint64_t zk_poseidon_step(const zkiln_poseidon *hasher, const zkiln_device *device);

/* Another reference to the hasher, which zkiln_poseidon_destroy gives up. */
zkiln_poseidon *zk_poseidon_retain(const zkiln_poseidon *hasher);

/* Enqueues the hashes of `count` messages, at most a step of them, in a call on the hasher's
 * device. Element j of message i lies i * message_stride bytes after item j of the inputs. The
 * stream holds the hasher's constants for as long as it needs them. */
void zk_poseidon_enqueue(zk_call *call, const zkiln_poseidon *hasher, zk_span digests,
                         zk_span inputs, uint64_t message_stride, uint64_t count);

#endif
