# Checks the structure of src/ and include/. It fails if:
# - a source includes a folder that the table below does not allow it, another folder's private
#   header, or a .c file;
# - anything outside term/ includes curses;
# - anything but base/memory.c allocates memory directly;
# - two files define a type of the same name.

function complain(text) {
    printf "%s:%d: %s\n", FILENAME, FNR, text
    failed = 1
}

# A folder may use only folders that were declared before it, so there can be no cycle.
function declare(folder, others,    used, count, i) {
    declared[folder] = may_use[folder, folder] = 1
    count = split(others, used)
    for (i = 1; i <= count; i++) {
        if (!(used[i] in declared))
            complain(folder " is declared before " used[i])
        may_use[folder, used[i]] = 1
    }
}

BEGIN {
    declare("base")
    declare("stream", "base")
    declare("life", "base stream")
    declare("engine", "base life")
    declare("image", "base life stream")
    declare("format", "base life stream image")
    declare("cell_list", "base life")
    declare("apgcode", "base life cell_list")
    declare("search", "base life engine cell_list apgcode")
    declare("identify", "base life engine cell_list apgcode")
    declare("outcome", "base life engine cell_list apgcode identify")
    declare("census", "base life engine cell_list apgcode identify")
    declare("library", "base life format apgcode census")
    declare("world", "base life engine identify")
    declare("audio", "base life stream world")
    declare("net", "base life format world")
    declare("discovery", "base")
    declare("view", "base life")
    declare("input", "base")
    declare("term", "base image view input")
    declare("board", "base life identify outcome search library world net view")
    declare("editor", "base life apgcode census library image world audio net discovery view " \
                      "input board")
    declare("screen", "base life identify search net view input board editor")
    declare("commands", "base life census image search identify library world net view input " \
                        "board editor screen")
    declare("script", "base stream life format library census identify world view input board " \
                      "editor commands")
    declare("dialogs", "base life census library world audio discovery view input board editor " \
                       "screen commands script")
    declare("ui", "base life library view input board editor screen commands script dialogs")
    declare("cli", "base life engine image format identify census library world net discovery view " \
                   "term board editor commands script ui")
    declare("main.c", "cli")
}

FNR == 1 {
    split(FILENAME, path, "/")
    own = path[1] == "include" ? path[3] : path[2]
    if (!(own in declared))
        complain(own " is not declared in .ci/layers.awk")
}

/^[ \t]*#[ \t]*include[ \t]*["<]/ {
    split($0, quoted, /["<>]/)
    header = quoted[2]
    split(header, part, "/")
    if (header ~ /curses\.h$/ && own != "term")
        complain("only term/ may include " header)
    if (header ~ /\.c$/)
        complain("includes a source, " header)
    if (part[1] == "tlife" && !((own, part[2]) in may_use))
        complain(own "/ may not include " header)
    if (header ~ /\.\.\/\.\.\// || (part[1] == ".." && part[2] in declared))
        complain(header " is private to its folder")
}

FILENAME != "src/base/memory.c" && !/^[ \t]*\/?\*/ &&
/[^a-z_](malloc|calloc|realloc|reallocarray|aligned_alloc|posix_memalign|strn?dup|v?asprintf|mmap)\(/ {
    complain("allocate through tlife/base/memory.h")
}

/^(typedef .*|}) \*?[A-Za-z0-9_]+;$/ {
    type = $NF
    gsub(/[*;]/, "", type)
    if (type in defined_in && defined_in[type] != FILENAME)
        complain(type " is also a type in " defined_in[type])
    defined_in[type] = FILENAME
}

END {
    exit failed
}
