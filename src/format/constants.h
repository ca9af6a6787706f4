/* The numbers on which a format's reader and its writer must agree. */
#pragma once

/* In runs, 'A' to 'X' are states, and each letter that may go before them adds as many. */
enum { STATES_PER_PREFIX = 24 };

/* A two-state macrocell's leaves are 8x8 pictures. */
enum { PICTURE_LEVEL = 3, PICTURE_SIDE = 1 << PICTURE_LEVEL };
