# Fails if a source includes a folder above its own, another folder's private header, or a .c
# file, if anything outside term/ includes curses, or if anything but base/memory.c allocates
# memory directly.

function complain(text) {
    printf "%s:%d: %s\n", FILENAME, FNR, text
    failed = 1
}

BEGIN {
    count = split("main.c cli ui dialogs commands screen editor board term input view net " \
                  "audio world library census identify apgcode cell_list format image stream " \
                  "engine life base", order)
    for (i = 1; i <= count; i++)
        depth[order[i]] = i
}

FNR == 1 {
    split(FILENAME, path, "/")
    own = path[1] == "include" ? path[3] : path[2]
    if (!(own in depth))
        complain(own " has no place among the layers")
}

/^[ \t]*#[ \t]*include[ \t]*["<]/ {
    split($0, quoted, /["<>]/)
    header = quoted[2]
    split(header, part, "/")
    if (header ~ /curses\.h$/ && own != "term")
        complain("only term/ may include " header)
    if (header ~ /\.c$/)
        complain("includes a source, " header)
    if (part[1] == "tlife" && !(part[2] in depth && own in depth && depth[part[2]] >= depth[own]))
        complain(own "/ may not include " header)
    if (header ~ /\.\.\/\.\.\// || (part[1] == ".." && part[2] in depth))
        complain(header " is private to its folder")
}

FILENAME != "src/base/memory.c" && !/^[ \t]*\/?\*/ &&
/[^a-z_](malloc|calloc|realloc|reallocarray|aligned_alloc|posix_memalign|strn?dup|v?asprintf|mmap)\(/ {
    complain("allocate through tlife/base/memory.h")
}

END {
    exit failed
}
