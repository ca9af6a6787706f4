/* Finding patterns by name: the built-in library, saved grids and folders of files. */
#pragma once

#include "tlife/base/path.h"
#include "tlife/format/format.h"

typedef enum {
    LOCATION_SAVED = 1 << 0,
    LOCATION_BUILT_IN = 1 << 1,
    LOCATION_CURRENT_FOLDER = 1 << 2,
    LOCATION_SEARCH_PATH = 1 << 3,
    LOCATION_GOLLY = 1 << 4,
    LOCATION_ALL = (1 << 5) - 1,
} LibraryLocation;

/* Where a document came from. */
typedef struct {
    /* The file, or "" for standard input and the built-in library. */
    Path path;
    bool is_saved_grid;
} SourceFile;

/*
 * Opens `name` as a path, a saved grid's name or a built-in name, in that order. Names ignore
 * case and punctuation. If none is found the error is ERROR_NOT_FOUND and suggests a near miss.
 */
bool library_open(const char *name, Document *document, SourceFile *origin, Report report);
/* Only the built-in library. */
bool library_open_built_in(const char *name, Document *document, Report report);
/* NULL past the last. */
const char *library_built_in_name(size_t index);

/*
 * Where a name typed at a prompt is saved. With a dot or a slash it is a path. A bare name is a
 * saved grid, which gets the rule appended; its folder may not exist yet.
 */
bool library_save_path(const char *typed, const Rule *rule, Path *path, Error *error);
/* The reverse, for a saved grid: "mine" for ".../mine_23-3.grd". */
void library_saved_name(const char *path, char *name, size_t size);

/* The strings are printable, and never NULL except `path`. */
typedef struct {
    LibraryLocation location;
    char *name;
    /* "spaceship" or "gun" in the built-in library, the rule of a saved grid, else the folder. */
    char *group;
    /* One line; may be empty. */
    char *summary;
    /* NULL in the built-in library. */
    char *path;
} LibraryEntry;

typedef struct {
    LibraryEntry *entries;
    size_t count, capacity;
} Listing;

/* Lists the shelves in the mask, in the order of Shelf. Reads no pattern file on disk. */
bool library_list(unsigned locations, Listing *listing, Error *error);
void listing_free(Listing *listing);
/* Whether each word of `query` is in the name, group or summary. */
bool library_entry_matches(const LibraryEntry *entry, const char *query);
bool library_entry_open(const LibraryEntry *entry, Document *document, Report report);
const char *library_location_name(LibraryLocation location);
