/* Checks and writes the output of `tlife run`, and saves a run that was cut short. */
#include "output.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool check_writable(const char *path, Error *error)
{
    Path folder;
    if (!path_format(&folder, error, "%.*s.", (int)(path_basename(path) - path), path))
        return false;
    if (path_is_folder(path))
        errno = EISDIR;
    else if (access(path_exists(path) ? path : folder.text, W_OK) == 0)
        return true;
    return error_from_errno(error, "cannot save %s", path);
}

static bool choose_format(Output *output, const Options *options, Error *error)
{
    if (!output->path || options->given[OPTION_FORMAT] ||
        format_for_path(output->path, &output->format, error))
        return true;
    /* A device or a pipe, such as /dev/stdout, has no extension and gets the default format. */
    struct stat status;
    if (stat(output->path, &status) == 0 && (S_ISCHR(status.st_mode) || S_ISFIFO(status.st_mode)))
        return true;
    error->kind = ERROR_USAGE;
    return false;
}

bool output_is_image(const Output *output)
{
    return output->is_wanted && (output->format == FORMAT_PNG || output->format == FORMAT_GIF);
}

bool output_from_options(Output *output, const Options *options, Error *error)
{
    const bool *given = options->given;
    *output = (Output){
        .is_wanted = !options->format.is_none && (!given[OPTION_STATS] || given[OPTION_OUTPUT]),
        .path = options->output && strcmp(options->output, "-") != 0 ? options->output : NULL,
        .format = options->format.format,
        .cell_size = options->cell_size,
        .palette = theme_palette(options->theme),
    };
    if (options->format.is_none && given[OPTION_OUTPUT])
        return error_set_kind(error, ERROR_USAGE,
                              "--format none writes nothing: leave out --output");
    if (!choose_format(output, options, error))
        return false;

    const Format format = output->format;
    const bool is_picture = output_is_image(output);
    /* The theme also colours an image that a command saves. */
    if (!is_picture && (given[OPTION_CELL_SIZE] || (given[OPTION_THEME] && !given[OPTION_COMMAND])))
        return error_set_kind(error, ERROR_USAGE, "--cell-size and --theme are for png and gif");
    if (given[OPTION_DELAY] && !(is_picture && format == FORMAT_GIF))
        return error_set_kind(error, ERROR_USAGE, "--delay is for the editor and for gif");
    if (given[OPTION_EVERY] && !given[OPTION_STATS] && format != FORMAT_GIF)
        return error_set_kind(error, ERROR_USAGE, "--every needs --stats or a gif");
    if (is_picture && !format_check_available(format, error))
        return false;
    if (is_picture && !output->path && isatty(STDOUT_FILENO))
        return error_set_kind(error, ERROR_USAGE, "a terminal cannot show a %s: add -o FILE",
                              format_name(format));
    return !output->path || check_writable(output->path, error);
}

ImageOptions output_image(const Output *output)
{
    return (ImageOptions){output->cell_size, &output->palette};
}

bool output_write(const Output *output, Universe *universe, Report report)
{
    const ImageOptions image = output_image(output);
    Document document;
    const bool written =
        universe_document(universe, &document, report.error) &&
        (output->path ? format_save(output->path, output->format, &document, &image, report)
                      : format_write(stdout, output->format, &document, &image, report));
    document_free(&document);
    return written;
}

static bool name_partial_file(const char *beside, uint64_t generation, Format format, Path *path,
                              Error *error)
{
    const int stem = (int)(strlen(beside) - strlen(path_extension(beside)));
    char suffix[16] = "";
    for (unsigned copy = 2;; copy++) {
        struct stat status;
        if (!path_format(path, error, "%.*s.gen%" PRIu64 "%s.%s", stem, beside, generation, suffix,
                         format_name(format)))
            return false;
        if (lstat(path->text, &status) != 0)
            return true;
        snprintf(suffix, sizeof suffix, "-%u", copy);
    }
}

static bool save_partial_as(Format format, const char *beside, const Document *document, Path *path,
                            Report report)
{
    return name_partial_file(beside, document->generation, format, path, report.error) &&
           format_save(path->text, format, document, NULL, report);
}

/*
 * Whether to try RLE before macrocell. A large pattern that HashLife can run is far smaller as
 * macrocell, and quicker to write.
 */
static bool prefers_rle(const Output *output, Engine *engine)
{
    return output->format != FORMAT_MACROCELL &&
           (engine_kind(engine) != ENGINE_HASHLIFE || engine_population(engine) < 1000000);
}

/* Both RLE and macrocell keep the generation, so the run can go on. Macrocell holds any pattern. */
bool output_save_partial(const Output *output, Universe *universe, Path *path, Report report)
{
    struct stat status;
    const bool is_file =
        output->path && (stat(output->path, &status) != 0 || S_ISREG(status.st_mode));
    const char *beside = is_file ? output->path : "tlife";
    Document document;
    const bool saved = universe_document(universe, &document, report.error) &&
                       ((prefers_rle(output, universe_engine(universe)) &&
                         save_partial_as(FORMAT_RLE, beside, &document, path, report)) ||
                        save_partial_as(FORMAT_MACROCELL, beside, &document, path, report));
    document_free(&document);
    return saved;
}
