/* Ranks that share a GPU take turns on it. Left to the driver, it would switch between them every
 * few milliseconds, which costs an H100 over a tenth of its time. */
#ifndef ZK_MPI_CARD_H
#define ZK_MPI_CARD_H

#include "collective.h"

/* All zero is a card that no other rank has. */
typedef struct {
    MPI_Comm comm; /* of those that have it, if there are `turns` */
    int turn, turns;
} zk_card;

/* An agreement. If it succeeds, it finds the ranks that have the same card. */
bool zk_card_agree(zk_collective *call, zk_card *card, const zkiln_device *device);

/* These enclose a rank's work, whatever comes of it. The first tells whether a rank that had its
 * turn earlier passed `enough` to the second. */
bool zk_card_take(zk_collective *call, const zk_card *card);
void zk_card_pass(zk_collective *call, const zk_card *card, bool enough);

void zk_card_release(zk_card *card);

#endif
