/* Picking a card by the rank's number on its machine. */
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "collective.h"

enum { MAX_CARDS = 64 };

static uint32_t local_rank(zk_collective *call)
{
    MPI_Comm machine;
    int rank = 0;

    if (zk_collective_mpi(call, MPI_Comm_split_type(call->comm, MPI_COMM_TYPE_SHARED, call->rank,
                                                    MPI_INFO_NULL, &machine))) {
        zk_collective_mpi(call, MPI_Comm_rank(machine, &rank));
        MPI_Comm_free(&machine);
    }
    return (uint32_t)rank;
}

static bool choose_of_backend(char *chosen, const char *backend, uint32_t turn)
{
    zkiln_device_info devices[MAX_CARDS];
    uint32_t count = 0, gpus = 0;

    if (zkiln_device_list(backend, devices, MAX_CARDS, &count, NULL) != ZKILN_OK || count == 0)
        return false;
    count = (uint32_t)zk_mpi_smaller(count, MAX_CARDS);
    for (uint32_t i = 0; i < count; i++)
        if (devices[i].kind == ZKILN_DEVICE_GPU)
            devices[gpus++] = devices[i];
    memcpy(chosen, devices[turn % (gpus ? gpus : count)].spec, sizeof devices->spec);
    return true;
}

static void choose_of_list(zk_collective *call, char *chosen, const char *list, uint32_t turn)
{
    const char *entry = list;
    uint32_t count = 1;

    for (const char *next = list; *next; next++)
        count += *next == ',';
    for (turn %= count; turn > 0; turn--)
        entry += strcspn(entry, ",") + 1;

    const size_t length = strcspn(entry, ",");
    if (length == 0 || length >= ZKILN_MPI_SPEC_BYTES)
        zk_collective_refuse(call, "device: an entry of \"%.80s\" is empty or too long", list);
    else
        memcpy(chosen, entry, length);
}

/* Where there is no card, the spec stays as it is, so that opening it gives the reasons. */
static void choose(zk_collective *call, char *chosen, const char *spec, uint32_t turn)
{
    if (!spec || !*spec)
        spec = getenv("ZKILN_DEVICE");

    const bool any = !spec || !*spec || strcasecmp(spec, "all") == 0;
    const char *backend;
    memset(chosen, 0, ZKILN_MPI_SPEC_BYTES);
    for (uint32_t i = 0; (backend = zkiln_backend_name(i)); i++)
        if ((any || strcasecmp(spec, backend) == 0) && choose_of_backend(chosen, backend, turn))
            return;
    if (spec && *spec)
        choose_of_list(call, chosen, spec, turn);
}

zkiln_status zkiln_mpi_device_choose(MPI_Comm comm, char chosen[ZKILN_MPI_SPEC_BYTES],
                                     const char *spec, zkiln_error *error)
{
    zk_collective call;

    zk_collective_begin(&call, comm, __func__, NULL);
    const bool has_room = zk_collective_require(&call, chosen, "chosen");
    if (zk_collective_agree(&call) && has_room)
        choose(&call, chosen, spec, local_rank(&call));
    zk_collective_agree(&call);
    return zk_collective_end(&call, error);
}

zkiln_status zkiln_mpi_device_open(MPI_Comm comm, zkiln_device **device, const char *spec,
                                   const zkiln_device_options *options, zkiln_error *error)
{
    char chosen[ZKILN_MPI_SPEC_BYTES];
    zk_collective call;

    if (device)
        *device = NULL;
    zk_collective_begin(&call, comm, __func__, NULL);
    if (!ZK_ATTEMPT(&call, zkiln_mpi_device_choose(comm, chosen, spec, &call.details)))
        return zk_collective_end(&call, error);

    call.status = zkiln_device_open(device, chosen, options, &call.details);
    if (!zk_collective_agree(&call) && device) {
        zkiln_device_close(*device);
        *device = NULL;
    }
    return zk_collective_end(&call, error);
}
