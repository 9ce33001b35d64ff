#include "node/job_map.h"

#include <stdlib.h>

#include "node/node.h"
#include "util/alloc.h"
#include "util/text.h"

static void place(struct job_map *map, uint32_t index)
{
    map->used_nodes += !map->on_node[index].count;
    rank_set_add(&map->on_node[index], map->size);
    map->node_of[map->size++] = index;
}

struct job_map job_map_create(const struct job_spec *spec)
{
    const struct absent_part absent = *spec->parent_nspace ? (struct absent_part){0} : node.absent;
    const uint32_t nodes = node.placement.nodes + node.absent.nodes;
    struct job_map map = {.spec = spec,
                          .node_of = xcalloc(spec->nodes.count + absent.ranks, sizeof(uint32_t)),
                          .on_node = xcalloc(nodes, sizeof(struct rank_set)),
                          .session_nodes = nodes};

    for (uint32_t rank = 0; rank < spec->nodes.count; rank++)
        place(&map, spec->nodes.items[rank]);
    for (uint32_t i = 0; i < absent.nodes; i++) {
        const uint32_t count = absent_part_first(absent, i + 1) - absent_part_first(absent, i);

        for (uint32_t placed = 0; placed < count; placed++)
            place(&map, node.placement.nodes + i);
    }
    return map;
}

void job_map_free(struct job_map *map)
{
    for (uint32_t index = 0; index < map->session_nodes; index++)
        rank_set_free(&map->on_node[index]);
    free(map->on_node);
    free(map->node_of);
}

char *job_map_node_list(const struct job_map *map, bool is_of_session)
{
    struct text names = {0};

    for (uint32_t index = 0; index < map->session_nodes; index++) {
        if (!is_of_session && !map->on_node[index].count)
            continue;

        char *name = node_host_name(node.profile.host_names, index);

        text_separate(&names, ",");
        text_add(&names, name);
        free(name);
    }
    return text_take(&names);
}

static void add_peers(struct text *text, const struct rank_set *ranks)
{
    for (uint32_t i = 0; i < ranks->count; i++)
        text_printf(text, "%s%u", i ? "," : "", ranks->ranks[i]);
}

char *job_map_peers(const struct job_map *map, uint32_t index)
{
    struct text peers = {0};

    add_peers(&peers, &map->on_node[index]);
    return text_take(&peers);
}

char *job_map_ranks_by_node(const struct job_map *map)
{
    struct text ranks = {0};

    for (uint32_t index = 0; index < map->session_nodes; index++) {
        if (map->on_node[index].count)
            text_separate(&ranks, ";");
        add_peers(&ranks, &map->on_node[index]);
    }
    return text_take(&ranks);
}

/* How many ranks from this one on are on that node. */
static uint32_t run_length(const struct job_map *map, uint32_t rank, uint32_t index)
{
    uint32_t length = 0;

    while (rank + length < map->size && map->node_of[rank + length] == index)
        length++;
    return length;
}

char *job_map_anl(const struct job_map *map)
{
    struct text blocks = {0};

    text_add(&blocks, "(vector");
    for (uint32_t rank = 0; rank < map->size;) {
        const uint32_t first = map->node_of[rank];
        const uint32_t each = run_length(map, rank, first);
        uint32_t nodes = 0;

        for (; run_length(map, rank, first + nodes) == each; nodes++)
            rank += each;
        text_printf(&blocks, ",(%u,%u,%u)", first, nodes, each);
    }
    text_add(&blocks, ")");
    return text_take(&blocks);
}
