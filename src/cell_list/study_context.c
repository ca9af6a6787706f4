/* A rule's two phases and its symmetries. */
#include "tlife/cell_list/study_context.h"

#include "tlife/base/memory.h"
#include "tlife/base/number.h"

static Turn compose(Turn a, Turn b)
{
    return (Turn){a.xx * b.xx + a.xy * b.yx, a.xx * b.xy + a.xy * b.yy, a.yx * b.xx + a.yy * b.yx,
                  a.yx * b.xy + a.yy * b.yy};
}

static unsigned turned_block(unsigned block, Turn turn)
{
    unsigned turned = 0;
    for (; block; block &= block - 1) {
        const int x = __builtin_ctz(block) % 3 - 1, y = __builtin_ctz(block) / 3 - 1;
        turned |= 1U << (4 + turn.xx * x + turn.xy * y + 3 * (turn.yx * x + turn.yy * y));
    }
    return turned;
}

static bool is_symmetric(const Rule3x3 *rule, unsigned reach, Turn turn)
{
    for (unsigned block = 0; !rule->totalistic && block < BLOCK_COUNT; block++)
        if (rule3x3_lives(rule, block) != rule3x3_lives(rule, turned_block(block & reach, turn)))
            return false;
    return true;
}

bool lab_accepts(const Rule *rule, const char *analysis, Error *error)
{
    return rule_as_3x3(rule) || error_set(error, "%s does not apply to %s, a %s rule", analysis,
                                          rule_text(rule), rule_family_name(rule));
}

Lab lab_open(const Rule *rule, const CancelFlag *cancel)
{
    const Rule3x3 *table = rule_as_3x3(rule);
    Lab lab = {
        .rules = {*rule_as_3x3(rule_on_plane(rule, 0)), *rule_as_3x3(rule_on_plane(rule, 1))},
        .beat = rule_background_alternates(rule) ? 2 : 1,
        .reach = rule3x3_neighbour_mask(table) | BLOCK_CENTRE,
        .cancel = cancel};
    const bool is_hexagonal = rule_is_hexagonal(rule);
    const Turn rotation = {is_hexagonal, -1, 1, 0}, mirror = {0, 1, 1, 0};
    Turn turn = {1, 0, 0, 1};
    for (int i = 0; i < (is_hexagonal ? 6 : 4); i++, turn = compose(turn, rotation)) {
        if (is_symmetric(table, lab.reach, turn))
            lab.turns[lab.turn_count++] = turn;
        if (is_symmetric(table, lab.reach, compose(turn, mirror)))
            lab.turns[lab.turn_count++] = compose(turn, mirror);
    }
    return lab;
}

void *lab_alloc(Lab *lab, size_t count, size_t size)
{
    void *block = memory_zeroed(MAX(count, 1), size);
    lab->failed |= !block;
    return block;
}

bool lab_is_working(const Lab *lab)
{
    return !lab->failed && !cancel_requested(lab->cancel);
}

bool lab_check(const Lab *lab, Error *error)
{
    return lab_is_working(lab) || (lab->failed ? error_no_memory(error) : error_cancelled(error));
}
