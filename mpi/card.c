#include "card.h"

#include <stdlib.h>
#include <string.h>

static int compare_keys(const void *a, const void *b)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

/* 0 unless the device is a GPU with a UUID. */
static uint64_t key_of(const zkiln_device *device)
{
    const zkiln_device_info *info = device ? zkiln_device_describe(device) : NULL;

    return info && info->kind == ZKILN_DEVICE_GPU ? zk_mpi_hash(0, info->uuid, strlen(info->uuid))
                                                  : 0;
}

/* Splitting a communicator is slow, so that is left out when each rank has a card to itself. */
static void find_sharers(zk_collective *call, zk_card *card, uint64_t *keys)
{
    const uint64_t own = keys[call->rank];
    int first = own ? 0 : call->rank;
    bool any_shared = false;

    while (keys[first] != own)
        first++;
    qsort(keys, (size_t)call->size, sizeof *keys, compare_keys);
    for (int i = 1; i < call->size; i++)
        any_shared |= keys[i] && keys[i] == keys[i - 1];
    if (any_shared &&
        zk_collective_mpi(call, MPI_Comm_split(call->comm, first, call->rank, &card->comm)) &&
        zk_collective_mpi(call, MPI_Comm_size(card->comm, &card->turns)))
        zk_collective_mpi(call, MPI_Comm_rank(card->comm, &card->turn));
}

bool zk_card_agree(zk_collective *call, zk_card *card, const zkiln_device *device)
{
    const uint64_t own = key_of(device);
    uint64_t *keys = zk_collective_allocate(call, (uint64_t)call->size, sizeof *keys);

    if (zk_collective_agree(call) &&
        zk_collective_mpi(call,
                          MPI_Allgather(&own, 1, MPI_UINT64_T, keys, 1, MPI_UINT64_T, call->comm)))
        find_sharers(call, card, keys);
    free(keys);
    return zk_collective_ok(call);
}

/* They all meet between any two turns. */
static bool meet(zk_collective *call, const zk_card *card, int times, int enough)
{
    for (; times > 0 && !call->over; times--)
        zk_collective_mpi(call,
                          MPI_Allreduce(MPI_IN_PLACE, &enough, 1, MPI_INT, MPI_LOR, card->comm));
    return enough;
}

bool zk_card_take(zk_collective *call, const zk_card *card)
{
    return meet(call, card, card->turn, false);
}

void zk_card_pass(zk_collective *call, const zk_card *card, bool enough)
{
    meet(call, card, card->turns - 1 - card->turn, enough);
}

void zk_card_release(zk_card *card)
{
    if (card->turns > 0)
        MPI_Comm_free(&card->comm);
}
