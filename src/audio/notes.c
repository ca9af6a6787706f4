/*
 * Chooses the notes for a generation. There are three voices on the pentatonic scale of C, in which
 * no two notes clash. The bass follows the population, the middle voice the number of births, and
 * the melody where the births are.
 */
#include "notes.h"

#include <math.h>

#define BASS_LOUDNESS 0.07
#define MIDDLE_LOUDNESS 0.06
#define MELODY_LOUDNESS 0.11
#define MAX_PAN 0.7

/* Pitches are counted in steps of the scale, from the C below middle C. */
enum {
    OCTAVE = 5,
    MIDDLE_LOWEST = OCTAVE,
    MELODY_LOWEST = OCTAVE + 2,
    /* How far the melody rises from the bottom of the pattern to its top. */
    MELODY_RISE = 4,
    MIN_BIRTHS_FOR_MIDDLE = 4
};

typedef struct {
    /* The numbers of dots that were born, and that changed in any other way. */
    int64_t births, others;
    /* The sums of the births' coordinates, in dots from the corner of the bounding box. */
    double sum_x, sum_y;
} CellChanges;

static double frequency_of(int step)
{
    static const int semitones[OCTAVE] = {0, 2, 4, 7, 9};
    /* Step 0 is the C that lies 21 semitones below concert A. */
    const int below_concert_a = 21 - 12 * (step / OCTAVE) - semitones[step % OCTAVE];
    return 440 * exp2(-below_concert_a / 12.0);
}

/* Whether the sample may repeat the grid, as it does on a plain torus. */
static bool is_tiled(const Snapshot *snapshot)
{
    return snapshot->boundary.kind == BOUNDARY_TORUS && boundary_is_plain(&snapshot->boundary) &&
           snapshot->cells.window.shift == 0;
}

static Rect dots_of(SampleWindow window)
{
    return (Rect){window.x, window.y, window.x + window.width, window.y + window.height};
}

/* The dots that both samples have, leaving out repeats of the grid and places outside it. */
static Rect shared_dots(const Snapshot *before, const Snapshot *after)
{
    const SampleWindow earlier = before->cells.window, window = after->cells.window;
    const Boundary *boundary = &after->boundary;
    const Rect both = rect_intersection(dots_of(earlier), dots_of(window));
    if (earlier.shift != window.shift)
        return RECT_NONE;
    if (is_tiled(after))
        return rect_intersection(both, (Rect){both.left, both.top, both.left + boundary->width,
                                              both.top + boundary->height});
    return window.shift == 0 ? rect_intersection(both, boundary_rect(boundary)) : both;
}

static void add_birth(CellChanges *changes, const Snapshot *after, Point dot)
{
    const int shift = after->cells.window.shift;
    if (is_tiled(after))
        boundary_resolve(&after->boundary, &dot);
    changes->births++;
    changes->sum_x += (double)(dot.x - (after->box.left >> shift));
    changes->sum_y += (double)(dot.y - (after->box.top >> shift));
}

/* Whether a cell in this state is dead, so that becoming anything else is a birth. */
static bool is_vacant(const Rule *rule, uint8_t state)
{
    return state == 0 || rule_state_kind(rule, state) == STATE_MARK;
}

static CellChanges changes_between(const Snapshot *before, const Snapshot *after)
{
    const Rect dots = shared_dots(before, after);
    const bool shows_states = after->cells.window.shift == 0;
    CellChanges changes = {0};
    for (int64_t y = dots.top; y < dots.bottom; y++) {
        for (int64_t x = dots.left; x < dots.right; x++) {
            const uint8_t was = sample_at(&before->cells, x, y);
            const uint8_t is = sample_at(&after->cells, x, y);
            if (shows_states
                    ? is != was && is_vacant(before->rule, was) && !is_vacant(after->rule, is)
                    : is > was)
                add_birth(&changes, after, (Point){x, y});
            else
                changes.others += is != was;
        }
    }
    return changes;
}

/* The bass rises a step each time the population grows by half, wrapping within its octave. */
static Tone bass(Population population)
{
    const int step = (int)(log((double)population) / log(1.5));
    return (Tone){frequency_of(step % OCTAVE), BASS_LOUDNESS, 0};
}

/* The mean position of `count` dots along a side that is `cells` long, as a share from 0 to 1. */
static double share_along(double sum, int64_t count, uint64_t cells, int shift)
{
    const double share = (sum / (double)count + 0.5) / MAX(ldexp((double)cells, -shift), 1);
    return CLAMP(share, 0, 1);
}

/*
 * The melody is higher when the births are nearer the top, and is panned to their side. Their mean
 * position hardly moves in a large pattern, so their exact coordinates add a variation.
 */
static Tone melody(const CellChanges *changes, const Snapshot *after)
{
    const int shift = after->cells.window.shift;
    const double x = share_along(changes->sum_x, changes->births, rect_width(after->box), shift);
    const double y = share_along(changes->sum_y, changes->births, rect_height(after->box), shift);
    const int height = (int)lround((1 - y) * MELODY_RISE);
    const int variation = (int)fmod(fabs(changes->sum_x + 2 * changes->sum_y), OCTAVE);
    const double activity = MIN(log2((double)changes->births) / 8, 1);
    return (Tone){frequency_of(MELODY_LOWEST + height + variation),
                  MELODY_LOUDNESS * (0.7 + 0.3 * activity), MAX_PAN * (2 * x - 1)};
}

static Tone middle(int64_t births)
{
    return (Tone){frequency_of(MIDDLE_LOWEST + (int)(births % OCTAVE)), MIDDLE_LOUDNESS, 0};
}

Chord notes_between(const Snapshot *before, const Snapshot *after)
{
    const CellChanges changes = changes_between(before, after);
    const bool is_still = changes.births + changes.others == 0 &&
                          before->population == after->population &&
                          rect_equal(before->box, after->box);
    Chord chord = {.count = 0};
    if (is_still || after->population == 0)
        return chord;
    chord.tones[chord.count++] = bass(after->population);
    if (changes.births >= MIN_BIRTHS_FOR_MIDDLE)
        chord.tones[chord.count++] = middle(changes.births);
    if (changes.births > 0)
        chord.tones[chord.count++] = melody(&changes, after);
    return chord;
}
