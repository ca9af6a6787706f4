# Turns the files patterns/KIND/NAME.grd into the table that src/library/built_in.h declares.

function quoted(text,    result, i, c) {
    for (i = 1; i <= length(text); i++) {
        c = substr(text, i, 1)
        # A question mark could start a trigraph.
        result = result (c == "\\" || c == "\"" || c == "?" ? "\\" : "") c
    }
    return result
}

BEGIN {
    print "/* Made from patterns/ by .make/embed.awk. */"
    print "#include \"library/built_in.h\"\n"
    print "const BuiltIn built_ins[] = {"
}

FNR == 1 {
    if (count++)
        print "    },"
    parts = split(FILENAME, path, "/")
    sub(/\.grd$/, "", path[parts])
    printf "    {\"%s\", \"%s\",\n", quoted(path[parts - 1]), quoted(path[parts])
}

{
    sub(/\r$/, "")
    printf "     \"%s\\n\"\n", quoted($0)
}

END {
    if (count)
        print "    },"
    printf "    {0},\n};\n\nconst size_t built_in_count = %d;\n", count
}
