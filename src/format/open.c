/*
 * Finds the bytes of a pattern in a file, a pipe, memory or a zip archive, and hands them to
 * load.c. The format_read_...() functions of format.h are here.
 */
#include "archive_patterns.h"
#include "load.h"
#include "tlife/format/format_rules.h"
#include "tlife/stream/limits.h"

#include <fcntl.h>
#include <unistd.h>

/* Gives the error, which is set already, the form that a failed read has. */
static bool fail(const char *name, Document *document, Report report)
{
    *document = document_blank();
    return error_prefix(report.error, "%s: ", name);
}

typedef struct {
    Archive *archive;
    /* The pattern's path within the archive. */
    const char *pattern;
    const CancelFlag *cancel;
} ArchivedPattern;

static bool read_rule_file(void *context, const char *file_name, Buffer *bytes, Error *error)
{
    const ArchivedPattern *self = context;
    const ArchiveMember *member = archive_find_near(self->archive, self->pattern, file_name);
    if (!member)
        return error_set_kind(error, ERROR_NOT_FOUND, "the archive has no file %s", file_name);
    ByteSource *source = byte_source_open_member(self->archive, member, self->cancel, error);
    const bool read = source && byte_source_read_all(source, bytes, RULE_FILE_LIMIT, error);
    byte_source_close(source);
    return read;
}

/* The archive is opened only when a file is wanted, which a rule in notation never does. */
static bool read_rule_file_near_path(void *path, const char *file_name, Buffer *bytes, Error *error)
{
    Path file;
    const char *name = archive_split_path(path, &file);
    Archive *archive = name ? archive_open_path(file.text, error) : NULL;
    if (!archive)
        return error->kind != ERROR_NO_MEMORY &&
               error_set_kind(error, ERROR_NOT_FOUND, "no such archive");
    const bool read =
        read_rule_file(&(ArchivedPattern){archive, name, NULL}, file_name, bytes, error);
    archive_close(archive);
    return read;
}

Rule *format_find_rule(const char *typed, RuleSearch search, Boundary *boundary, Error *error)
{
    Path archive;
    if (search.pattern_path && archive_split_path(search.pattern_path, &archive)) {
        search.read_from_archive = read_rule_file_near_path;
        search.archive = (char *)search.pattern_path;
        search.pattern_path = archive.text;
    }
    return rule_find_typed(typed, &search, boundary, error);
}

/* Reads what `wanted` means in the archive, which it closes. It may be NULL after a failed open. */
static bool read_archive(Archive *archive, const char *name, const char *wanted, RuleSearch search,
                         Document *document, Report report)
{
    Path path;
    const ArchiveMember *member =
        archive ? archive_choose_pattern(archive, wanted, report.error) : NULL;
    if (!member || !path_format(&path, report.error, "%s/%s", name, member->name)) {
        archive_close(archive);
        return fail(name, document, report);
    }
    search.read_from_archive = read_rule_file;
    search.archive = &(ArchivedPattern){archive, member->name, report.cancel};
    const PatternInput input = {
        .bytes = byte_source_open_member(archive, member, report.cancel, report.error),
        .name = path.text,
        .search = &search};
    const bool read = load_pattern(&input, document, NULL, report);
    const ArchiveMember *script = archive_find_script(archive);
    if (read && script && !*wanted)
        warnings_add(report.warnings, "%s: its script %s was not run", name, script->name);
    archive_close(archive);
    return read;
}

bool load_archive_memory(const void *bytes, size_t length, const char *name, Document *document,
                         Report report)
{
    return read_archive(archive_open_memory(bytes, length, report.error), name, "", (RuleSearch){0},
                        document, report);
}

/* An archive's directory is at its end, so one that comes through a pipe must be held in memory. */
static bool read_piped_archive(ByteSource *source, const char *name, Document *document,
                               Report report)
{
    Buffer bytes = {0};
    const bool read = byte_source_read_all(source, &bytes, STREAM_SIZE_LIMIT, report.error)
                          ? load_archive_memory(bytes.bytes, bytes.length, name, document, report)
                          : fail(name, document, report);
    byte_source_close(source);
    buffer_free(&bytes);
    return read;
}

static bool read_descriptor(int descriptor, PatternInput input, Document *document, FileInfo *info,
                            Report report)
{
    size_t length;
    input.bytes =
        byte_source_open((ByteOrigin){.descriptor = descriptor}, report.cancel, report.error);
    const uint8_t *head = input.bytes ? byte_source_head(input.bytes, &length, report.error) : NULL;
    if (!head) {
        byte_source_close(input.bytes);
        return fail(input.name, document, report);
    }
    return archive_has_signature(head, length)
               ? read_piped_archive(input.bytes, input.name, document, report)
               : load_pattern(&input, document, info, report);
}

bool format_read_bytes_with(ByteOrigin origin, const char *name, const RuleSearch *search,
                            Document *document, Report report)
{
    if (origin.descriptor >= 0)
        return read_descriptor(origin.descriptor, (PatternInput){.name = name, .search = search},
                               document, NULL, report);
    const PatternInput input = {byte_source_open(origin, report.cancel, report.error), name, search,
                                NULL};
    return load_pattern(&input, document, NULL, report);
}

bool format_read_memory(const void *bytes, size_t length, const char *name, Document *document,
                        Report report)
{
    return format_read_bytes_with((ByteOrigin){-1, bytes, length}, name, &(RuleSearch){0}, document,
                                  report);
}

bool syntax_read_memory(const PatternSyntax *syntax, const void *bytes, size_t length,
                        Document *document, Report report)
{
    ByteSource *source =
        byte_source_open((ByteOrigin){-1, bytes, length}, report.cancel, report.error);
    return load_pattern(&(PatternInput){source, syntax->name, NULL, syntax}, document, NULL,
                        report);
}

bool format_read_path(const char *path, Document *document, Report report)
{
    return format_read_path_info(path, document, &(FileInfo){0}, report);
}

bool format_read_path_info(const char *path, Document *document, FileInfo *info, Report report)
{
    return format_read_path_with(path, (RuleSearch){0}, document, info, report);
}

bool format_read_path_with(const char *path, RuleSearch search, Document *document, FileInfo *info,
                           Report report)
{
    *info = (FileInfo){0};
    Path archive;
    const char *member = archive_split_path(path, &archive);
    search.pattern_path = member ? archive.text : path;
    if (member)
        return read_archive(archive_open_path(archive.text, report.error), archive.text, member,
                            search, document, report);
    /* Without O_NONBLOCK, opening a named pipe could not be cancelled. */
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (descriptor < 0) {
        *document = document_blank();
        return error_from_errno(report.error, "%s", path);
    }
    const bool read = read_descriptor(descriptor, (PatternInput){.name = path, .search = &search},
                                      document, info, report);
    close(descriptor);
    return read;
}
