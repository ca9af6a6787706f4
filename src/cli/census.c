/* tlife census: searches soups, or adds up logs, and writes the log. */
#include "progress.h"
#include "subcommand.h"

#include "tlife/base/memory.h"
#include "tlife/base/safe_file.h"
#include "tlife/base/text.h"
#include "tlife/census/census.h"
#include "tlife/library/built_in_names.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

static bool check_request(const Options *options, Error *error)
{
    static const OptionId for_searches[] = {OPTION_RULE, OPTION_ROOT, OPTION_SOUPS, OPTION_SHARD};
    const bool *given = options->given;
    for (size_t i = 0; given[OPTION_MERGE] && i < LENGTH(for_searches); i++)
        if (given[for_searches[i]])
            return error_set_kind(error, ERROR_USAGE, "--%s does not go with --merge",
                                  option_at(for_searches[i])->name);
    if (given[OPTION_MERGE] && !options->operand_count)
        return error_set_kind(error, ERROR_USAGE, "--merge needs at least one LOG");
    if (!given[OPTION_MERGE] && options->operand_count)
        return error_set_kind(error, ERROR_USAGE, "a LOG such as '%.200s' is only for --merge",
                              options->operands[0]);
    if (given[OPTION_SHARD] && !given[OPTION_ROOT])
        return error_set_kind(error, ERROR_USAGE, "--shard needs a --root that all shards share");
    return options->rule.boundary.kind == BOUNDARY_PLANE ||
           error_set_kind(error, ERROR_USAGE, "soups run on the plane: give the rule no suffix");
}

static bool read_log(Census *census, const char *path, Error *error)
{
    if (strcmp(path, "-") == 0)
        return census_read(census, stdin, "standard input", error);
    FILE *stream = fopen(path, "r");
    if (!stream)
        return error_from_errno(error, "%.300s", path);
    const bool was_read = census_read(census, stream, path, error);
    fclose(stream);
    return was_read;
}

static bool merge(Census *census, const Options *options, Error *error)
{
    bool succeeded = read_log(census, options->operands[0], error);
    for (int i = 1; succeeded && i < options->operand_count; i++) {
        const char *path = options->operands[i];
        Census other = {0};
        succeeded = read_log(&other, path, error) &&
                    (census_merge(census, &other, error) || error_prefix(error, "%.200s: ", path));
        census_free(&other);
    }
    return succeeded;
}

static bool search(Census *census, const Options *options, bool *is_cut_short, Error *error)
{
    census->rule = rule_retain(options->rule.rule);
    if (options->root)
        text_copy(census->root, sizeof census->root, options->root);
    else
        snprintf(census->root, sizeof census->root, "%012" PRIx64 "_", options->rng >> 16);

    const SoupRange span = census_shard(options->soups, options->shard.index, options->shard.count);
    Progress progress = progress_begin("soup", 0, span.end - span.first);
    progress.shows_time_left = true;
    const CensusOptions census_options = {options->engine, console_defer_interrupt(),
                                          progress_update, &progress};
    const bool done = census_run(census, span, &census_options, error);
    progress_hide(&progress);
    *is_cut_short = census_soups(census) < span.end - span.first;
    return done;
}

static bool write_log(FILE *stream, void *census, Error *error)
{
    (void)error;
    census_write(census, NULL, stream);
    return true;
}

static bool print(Census *census, Error *error)
{
    ObjectNames *names = NULL;
    if (isatty(STDOUT_FILENO) && !(names = built_in_object_names(census->rule, error)))
        return false;
    census_write(census, names, stdout);
    object_names_destroy(names);
    return console_flush(error);
}

/* Writes the log. If it cannot be saved it is printed instead, since it may have taken days. */
static bool save_or_print(Census *census, const char *path, Error *error)
{
    if (!path || strcmp(path, "-") == 0)
        return print(census, error);
    const bool saved = safe_file_write(path, write_log, census, error);
    Error ignored;
    if (!saved || isatty(STDOUT_FILENO))
        print(census, &ignored);
    return saved;
}

ExitStatus census_main(const Options *options)
{
    Census census = {0};
    Error error;
    bool is_cut_short = false;
    const bool done =
        check_request(options, &error) &&
        (options->given[OPTION_MERGE] ? merge(&census, options, &error)
                                      : search(&census, options, &is_cut_short, &error)) &&
        save_or_print(&census, options->output, &error);
    if (done && is_cut_short)
        console_print("interrupted: the log covers the %s soups that were done",
                      number_grouped(census_soups(&census)).text);
    census_free(&census);
    return !done ? console_fail(&error) : is_cut_short ? STATUS_INTERRUPTED : STATUS_DONE;
}
