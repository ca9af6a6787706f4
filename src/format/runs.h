/* Decodes run-length text, such as "2bo$3o!", into a reader's builder. */
#pragma once

#include "pattern_reader.h"

typedef struct {
    Reader *reader;
    /* The first of the letters that add 24 states each: 'p' in RLE, and 'a' in MCell. */
    char first_prefix;
    /* Whether capitals are states, rather than other ways to write b and o. */
    bool multistate;
    int64_t left;
    Point next;
    /* What was read of the current run. */
    uint64_t count;
    bool counting;
    char prefix;
    /* 'A' or '.' with 'B' shows states, where 'B' with 'O' is only upper case. */
    bool saw_a, saw_b;
    /* Two ways to write one state are a sign of markup among the runs. */
    unsigned marks_seen;
    bool warned_of_letters, warned_of_zero;
    /* Once the closing '!' was read, what follows it in that text. */
    const char *after_end;
} Runs;

/* The reader's rule must be known by now. */
Runs runs_start(Reader *reader, Point corner, char first_prefix);
/* A run may be split between calls. */
bool runs_read(Runs *runs, const char *text);
/* Fails if the text stopped inside a run, or some of it was surely no runs. */
bool runs_finish(Runs *runs);
