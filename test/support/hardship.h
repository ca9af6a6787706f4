/* Hard times for the calling process, and so for the programs that it starts. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* As `ulimit -v` of 2 GB. False, with no cap, under a sanitizer, which needs terabytes. */
bool limit_address_space(void);
/* No file can grow past `bytes`, as on a full disk. 0 lifts the limit. */
void limit_file_size(size_t bytes);
/* Makes the current folder read-only, even for root, or undoes that. */
void limit_folder(bool read_only);
