/*
 * Reads Golly's macrocell format: a quadtree, children first, one node a line. Nodes smaller than
 * a block are only noted, and drawn when a block uses them; larger ones become quads at once.
 */
#include "constants.h"
#include "pattern_reader.h"

#include "tlife/base/bits.h"
#include "tlife/base/memory.h"
#include "tlife/life/quad.h"

#include <stdlib.h>

enum {
    /* About what a quad takes beyond its rows. */
    QUAD_BYTES = 112
};

typedef struct {
    union {
        /* Bit 8 * y + x. */
        uint64_t picture;
        /* Node numbers, or at level 1 states. */
        uint32_t parts[4];
        Quad *quad;
    };
    int level;
    bool is_picture;
} Node;

typedef struct {
    Reader *reader;
    /* Node n is nodes[n - 1]; node 0 is empty. */
    Node *nodes;
    size_t count, capacity;
    uint64_t bytes;

} Macrocell;

typedef struct {
    uint64_t rows[MAX_PLANES * BLOCK_SIDE];
    int planes;
} Block;

static bool is_signature(const char *line)
{
    return begins_with(line, "[M2]");
}

static const char *find_macrocell(const Preview *preview)
{
    return preview_find(preview, preview->first, is_signature);
}

static void draw(const Macrocell *file, const Node *node, int x, int y, Block *block)
{
    if (node->is_picture) {
        for (int row = 0; row < PICTURE_SIDE; row++)
            block->rows[y + row] |= (node->picture >> PICTURE_SIDE * row & 0xFF) << x;
        return;
    }
    const int half = 1 << (node->level - 1);
    for (int i = 0; i < 4; i++) {
        const int left = x + i % 2 * half, top = y + i / 2 * half;
        const uint32_t part = node->parts[i];
        if (node->level > 1 && part)
            draw(file, &file->nodes[part - 1], left, top, block);
        for (int plane = 0; node->level == 1 && plane < block->planes; plane++)
            block->rows[plane * BLOCK_SIDE + top] |= (uint64_t)(part >> plane & 1) << left;
    }
}

static Bitplanes drawn(const Macrocell *file, const Node *node, Block *block)
{
    block->planes = bit_width((unsigned)rule_states(file->reader->document->rule) - 1);
    memset(block->rows, 0, (size_t)block->planes * BLOCK_SIDE * sizeof block->rows[0]);
    draw(file, node, 0, 0, block);
    return (Bitplanes){block->planes, block->rows};
}

static Quad *quad_of(Macrocell *file, const Node *node, bool *failed)
{
    file->bytes += QUAD_BYTES;
    if (node->level == BLOCK_LEVEL) {
        Block block;
        const Bitplanes cells = drawn(file, node, &block);
        file->bytes += (uint64_t)cells.planes * BLOCK_SIDE * sizeof block.rows[0];
        return quad_leaf(cells, failed);
    }
    Quad *children[4];
    for (int i = 0; i < 4; i++)
        children[i] = node->parts[i] ? quad_retain(file->nodes[node->parts[i] - 1].quad) : NULL;
    return quad_join(children, failed);
}

static bool add_node(Macrocell *file, Node node)
{
    Node *nodes = memory_grow(file->nodes, &file->capacity, file->count + 1, sizeof *nodes);
    bool failed = !nodes;
    if (nodes) {
        file->nodes = nodes;
        if (node.level >= BLOCK_LEVEL)
            node.quad = quad_of(file, &node, &failed);
        nodes[file->count++] = node;
    }
    file->reader->is_closed = false;
    return failed ? error_no_memory(file->reader->report.error)
                  : reader_check_memory(file->reader, file->bytes + file->capacity * sizeof *nodes);
}

static bool read_picture(Macrocell *file, const char *at)
{
    Node node = {.picture = 0, .level = PICTURE_LEVEL, .is_picture = true};
    for (int x = 0, y = 0; *at; at++) {
        if (*at == '$') {
            x = 0;
            y++;
        } else if (*at == '.' || *at == '*') {
            if (x >= PICTURE_SIDE || y >= PICTURE_SIDE)
                return reader_fail(file->reader, "a macrocell leaf is larger than 8 by 8");
            node.picture |= (uint64_t)(*at == '*') << (PICTURE_SIDE * y + x++);
        } else if (!is_one_of(*at, SPACES)) {
            return reader_fail_at(file->reader, at, "a macrocell leaf");
        }
    }
    return add_node(file, node);
}

static bool check_part(const Macrocell *file, int level, int64_t *part)
{
    Reader *reader = file->reader;
    if (level == 1) {
        *part %= reader->has_history ? 2 : INT64_MAX;
        return *part < rule_states(reader->document->rule) ||
               reader_fail(reader, "a cell has a state that the rule %s does not have",
                           rule_text(reader->document->rule));
    }
    if ((uint64_t)*part > file->count)
        return reader_fail(reader, "node %zu refers to itself or to a later node", file->count + 1);
    return *part == 0 || file->nodes[*part - 1].level == level - 1 ||
           reader_fail(reader, "node %zu has a child of the wrong size", file->count + 1);
}

static bool read_node(Macrocell *file, const char *at)
{
    int64_t numbers[5] = {0};
    bool whole = true;
    for (size_t i = 0; i < LENGTH(numbers); i++)
        whole = whole && take_integer(&at, &numbers[i]) && numbers[i] >= 0;
    if (!whole || !is_blank(at) || numbers[0] == 0)
        return reader_fail(file->reader, "a macrocell node is a level and four numbers; this "
                                         "one is damaged or cut short");
    if (numbers[0] > QUAD_MAX_LEVEL)
        return reader_fail_out_of_range(file->reader);

    Node node = {.level = (int)numbers[0]};
    for (int i = 0; i < 4; i++) {
        if (!check_part(file, node.level, &numbers[i + 1]))
            return false;
        node.parts[i] = (uint32_t)numbers[i + 1];
    }
    return add_node(file, node);
}

static bool read_line(Macrocell *file)
{
    Reader *reader = file->reader;
    const char *at = skip_spaces(reader->line.text);
    if (is_digit(*at))
        return read_node(file, at);
    if (is_one_of(*at, ".*$"))
        return read_picture(file, at);
    if (is_signature(at)) {
        const char *version = strcasestr(at, "Grd=");
        if (file->count)
            return reader_fail(reader, "a second macrocell pattern starts here");
        return !version || reader_set_version(reader, version + strlen("Grd="));
    }
    if (take_word(&at, "#G"))
        return reader_set_generation(reader, at);
    if (take_word(&at, "#FRAMES"))
        return reader_fail(reader, "this is a Golly timeline; save one frame of it as a pattern");
    if (file->count && take_word(&at, "#R"))
        return reader_fail(reader, "the rule must come before the cells");
    if (reader->is_grd && file->count && take_word(&at, "#C") && take(&at, "end") && is_blank(at)) {
        reader->is_closed = true;
        return true;
    }
    /* A node that is skipped would renumber all that follow. */
    if (is_content(at) && strpbrk(at, "*$"))
        return reader_fail_at(reader, at, "a macrocell leaf");
    return reader_aside(reader);
}

/* In a whole file every node but the last is used, so none is as large as the last. */
static bool check_complete(const Macrocell *file)
{
    if (file->reader->is_grd && !file->reader->is_closed)
        return reader_fail(file->reader, "the file is cut short: its last line is not '#C end'");
    if (!file->count && !file->reader->document->has_rule)
        return reader_fail(file->reader, "the file is cut short: it has no nodes");
    for (size_t i = 0; i + 1 < file->count; i++)
        if (file->nodes[i].level >= file->nodes[file->count - 1].level)
            return reader_fail(file->reader,
                               "the file is cut short: its last node is not the root");
    return true;
}

/* The root's centre is at (0, 1), because Golly's y grows upwards inside. */
static bool place_root(const Macrocell *file, const Node *root)
{
    Reader *reader = file->reader;
    if (root->level > BLOCK_LEVEL) {
        if (!reader_collect(reader))
            return false;
        if (!pattern_replace(&reader->document->cells,
                             pattern_from_quad(quad_retain(root->quad), root->level)))
            return error_no_memory(reader->report.error);
        return reader_move(reader, 0, 1);
    }
    Block block;
    const int64_t half = (int64_t)1 << (root->level - 1);
    if (root->level < BLOCK_LEVEL || root->quad)
        builder_add_block(reader->builder, (Point){-half, 1 - half},
                          root->level < BLOCK_LEVEL ? drawn(file, root, &block)
                                                    : quad_cells(root->quad));
    return true;
}

static bool read_macrocell(Reader *reader)
{
    Macrocell file = {.reader = reader};
    bool read = true;
    while (read && reader_next(reader))
        read = read_line(&file);
    read = read && check_complete(&file) &&
           (!file.count || place_root(&file, &file.nodes[file.count - 1]));
    reader->document->has_position = true;
    for (size_t i = 0; i < file.count; i++)
        if (file.nodes[i].level >= BLOCK_LEVEL)
            quad_release(file.nodes[i].quad);
    free(file.nodes);
    return read;
}

const Syntax macrocell_syntax = {"macrocell", find_macrocell, read_macrocell, false};
