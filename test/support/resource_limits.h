/*
 * Makes memory, disk space or write permission run out for the calling process, and so for the
 * programs that it starts.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/*
 * Limits the address space to 2 GB, as `ulimit -v` does. Returns false if no limit is in force:
 * sanitizers need terabytes of address space, and QEMU ignores the limit.
 */
bool limit_address_space(void);
/* Stops every file from growing past `bytes`, as a full disk would. 0 removes the limit. */
void limit_file_size(size_t bytes);
/* Makes the current folder read-only, even for root, or makes it writable again. */
void limit_folder(bool read_only);
