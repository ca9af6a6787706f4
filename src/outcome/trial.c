/* Runs a placement from just before its contact, and looks at a few frames afterwards. */
#include "trial.h"

#include "islands.h"

enum {
    /* How many frames a contact may take to come, and a reaction to end. */
    CONTACT_FRAMES = 8,
    REACTION_FRAMES = 4,
    /* A part in a stream is often busy, so it gets this many frames in which to be whole. */
    LOOKS = 5,
    /* Survivors are looked at again after this many frames, by when debris has spread. */
    LATER_FRAMES = 16,
    CONSTANT_FRAMES = 12,
    /* A reaction that goes on for ever has no more cells than this in progress. */
    MOST_REACTING_CELLS = 24,
    MOST_NEW_CELLS = 400,
    /* A spaceship this near to the board's and the part's cells has not left. */
    NEAR_MARGIN = 16,
};

typedef struct {
    TrialBoard *board;
    PartVariant *variant;
    Point offset;
    size_t first;
} Trial;

void trial_board_prepare(TrialBoard *board, const Pattern *cells)
{
    board->board = (Frames){{pattern_retain(cells)}, 1};
    board->board_constant = pattern_retain(cells);
    for (size_t i = 1; i < CONSTANT_FRAMES; i++)
        context_combine(board->context, &board->board_constant,
                        frames_get(&board->board, i, board->board_scratch), COMBINE_AND);
}

void trial_board_free(TrialBoard *board)
{
    frames_free(&board->board);
    pattern_release(board->board_constant);
}

/* Returns the cells that the part alone has in `area`, at the place that is being tried. */
static Pattern *part_at(const Trial *trial, size_t frame, Rect area)
{
    Pattern *cells = pattern_inside(
        frames_get(&trial->variant->frames, frame, trial->board->part_scratch), area);
    pattern_replace(&cells, pattern_moved(cells, trial->offset.x, trial->offset.y));
    return context_keep(trial->board->context, cells);
}

static Pattern *apart_at(const Trial *trial, size_t frame)
{
    TrialBoard *board = trial->board;
    Pattern *cells = part_at(trial, frame, RECT_ALL);
    context_combine(board->context, &cells, frames_get(&board->board, frame, board->board_scratch),
                    COMBINE_OR);
    return cells;
}

static const Pattern *together_at(const Trial *trial, size_t frame)
{
    return evolution_at(trial->board->together, (frame - trial->first) * FRAME_INTERVAL);
}

static bool has_reacted(const Trial *trial, size_t frame)
{
    Pattern *apart = apart_at(trial, frame);
    const bool differs = !pattern_equal(apart, together_at(trial, frame));
    pattern_release(apart);
    return differs;
}

/* Whether no cell of the body is missing in all of the looks. It advances *frame past them. */
static bool part_recovers(const Trial *trial, size_t *frame)
{
    OutcomeContext *context = trial->board->context;
    Pattern *first_body = part_at(trial, *frame, trial->variant->body);
    Pattern *never_seen = pattern_retain(first_body);
    bool recovers = false, is_mostly_missing = false;
    for (size_t look = 0; look < LOOKS && !recovers && !is_mostly_missing; look++) {
        *frame += look > 0;
        Pattern *missing =
            look ? part_at(trial, *frame, trial->variant->body) : pattern_retain(first_body);
        const bool is_still = pattern_equal(missing, first_body);
        const Population size = pattern_population(missing);
        context_combine(context, &missing, together_at(trial, *frame), COMBINE_WITHOUT);
        if (is_still)
            context_combine(context, &never_seen, missing, COMBINE_AND);
        recovers = pattern_is_empty(missing) || pattern_is_empty(never_seen);
        is_mostly_missing = 3 * pattern_population(missing) > 2 * size;
        pattern_release(missing);
    }
    pattern_release(first_body);
    pattern_release(never_seen);
    return recovers;
}

static bool board_recovers(const Trial *trial, size_t *frame)
{
    Pattern *never_seen = pattern_retain(trial->board->board_constant);
    for (size_t look = 0; look < LOOKS && !pattern_is_empty(never_seen); look++) {
        *frame += look > 0;
        context_combine(trial->board->context, &never_seen, together_at(trial, *frame),
                        COMBINE_WITHOUT);
    }
    const bool recovers = pattern_is_empty(never_seen);
    pattern_release(never_seen);
    return recovers;
}

/* Judges by the cells that are there only because of the reaction. */
static TrialResult judge_products(const Trial *trial, size_t frame)
{
    OutcomeContext *context = trial->board->context;
    Pattern *made = pattern_retain(together_at(trial, frame)), *apart = apart_at(trial, frame);
    context_combine(context, &made, apart, COMBINE_WITHOUT);
    pattern_release(apart);
    TrialResult result = TRIAL_MESSY;
    if (pattern_population(made) <= MOST_NEW_CELLS) {
        const Rect body = rect_moved(trial->variant->body, trial->offset.x, trial->offset.y);
        const Rect near =
            rect_grown(rect_union(body, pattern_box(trial->board->board.items[0])), NEAR_MARGIN);
        Pattern *others = islands_without_ships(context, made);
        if (pattern_population(others) > MOST_REACTING_CELLS)
            result = TRIAL_MESSY;
        else if (pattern_equal(others, made))
            result = TRIAL_ABSORBS;
        else
            result = rect_contains(near, pattern_box(made)) ? TRIAL_KEEPS_SHIP : TRIAL_SENDS_SHIP;
        pattern_release(others);
    }
    pattern_release(made);
    return result;
}

TrialResult trial_run(TrialBoard *board, PartVariant *variant, Point offset, size_t first)
{
    const Trial trial = {board, variant, offset, first};
    evolution_restart(board->together, apart_at(&trial, first));
    size_t frame = first + REACTION_FRAMES;
    for (; !has_reacted(&trial, frame); frame += REACTION_FRAMES)
        if (frame >= first + CONTACT_FRAMES)
            return TRIAL_FAILED;

    /* A spaceship has nothing that could recover, and is tried for what it does to the board. */
    const bool has_body = !rect_is_empty(variant->body);
    if (!(has_body ? part_recovers(&trial, &frame) : board_recovers(&trial, &frame)))
        return TRIAL_FAILED;
    frame = first + CONTACT_FRAMES + LOOKS + LATER_FRAMES;
    if (has_body && !part_recovers(&trial, &frame))
        return TRIAL_FAILED;
    if (!board_recovers(&trial, &frame))
        return has_body ? TRIAL_MESSY : TRIAL_FAILED;
    return judge_products(&trial, frame);
}
