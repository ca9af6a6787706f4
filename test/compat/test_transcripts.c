/* Replays each file in transcripts/ against the real program. README.md describes the steps. */
#include "json.h"
#include "peer.h"

#include "support/pty.h"
#include "support/shell.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

#define FOLDER "test/compat"
#define COUNT(array) (sizeof(array) / sizeof(array)[0])

enum { MAX_ARGUMENTS = 32, SCREEN_WIDTH = 160, SCREEN_HEIGHT = 40 };

typedef struct {
    const char *path;
    /* The number of the line that is being replayed, and the text of the lines after it. */
    int line_number;
    char *rest;
    /* Of the last shell command: its status, all its output, and the part not yet compared. */
    int status;
    const char *output, *errors, *unmatched;
    Pty *editor;
    int port;
    PeerKey key;
    Peer *peer;
} Replay;

#define CHECK(replay, condition, format, ...) \
    ck_assert_msg(condition, "%s:%d: " format, (replay)->path, (replay)->line_number, __VA_ARGS__)

/* Shell commands */

static void step_shell(Replay *replay, const char *line)
{
    const Outcome outcome = shell("%s", line);
    replay->status = outcome.status;
    replay->output = replay->unmatched = outcome.out;
    replay->errors = outcome.err;
}

static bool same_text(const char *actual, const char *released)
{
    return strcmp(actual, released) == 0;
}

static void compare_line(Replay *replay, const char *released,
                         bool (*agree)(const char *actual, const char *released))
{
    const size_t length = strcspn(replay->unmatched, "\n");
    char *actual = strndup(replay->unmatched, length);
    CHECK(replay, actual && replay->unmatched[length] && agree(actual, released),
          "expected\n%s\nbut the output is\n%s%s", released, replay->output, replay->errors);
    free(actual);
    replay->unmatched += length + 1;
}

static void step_output(Replay *replay, const char *line)
{
    compare_line(replay, line, same_text);
}

static void step_json(Replay *replay, const char *object)
{
    compare_line(replay, object, json_has_fields);
}

static void step_exit(Replay *replay, const char *status)
{
    CHECK(replay, replay->status == atoi(status), "the exit status is %d\n%s", replay->status,
          replay->errors);
    replay->status = 0;
}

/* Fails if the last shell command printed more, or ended worse, than the transcript says. */
static void finish_shell(Replay *replay)
{
    CHECK(replay, replay->status == 0, "the exit status is %d\n%s", replay->status, replay->errors);
    CHECK(replay, !replay->unmatched[0], "there is more output:\n%s", replay->unmatched);
}

/* The editor */

static void step_start(Replay *replay, const char *arguments)
{
    const char *words[MAX_ARGUMENTS + 1] = {NULL};
    char text[1024], *rest;
    size_t count = 0;
    snprintf(text, sizeof text, "%s", arguments);
    for (char *word = strtok_r(text, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) {
        CHECK(replay, count < MAX_ARGUMENTS, "more than %d arguments", MAX_ARGUMENTS);
        words[count++] = word;
    }
    CHECK(replay, !replay->editor, "%s", "the last editor was not ended");
    replay->editor =
        pty_start((PtyOptions){.arguments = words, .width = SCREEN_WIDTH, .height = SCREEN_HEIGHT});
}

static void step_type(Replay *replay, const char *keys)
{
    pty_type(replay->editor, keys);
}

static void step_command(Replay *replay, const char *line)
{
    /* Keys that are typed before the editor takes over the terminal may be lost. */
    pty_expect(replay->editor, "Gen ");
    pty_type(replay->editor, ":");
    pty_type(replay->editor, line);
    pty_type(replay->editor, "\r");
}

static void step_interrupt(Replay *replay, const char *nothing)
{
    (void)nothing;
    pty_type(replay->editor, "\003");
}

static void step_see(Replay *replay, const char *text)
{
    pty_expect(replay->editor, text);
}

static void step_never(Replay *replay, const char *text)
{
    const Buffer *sent = &replay->editor->output;
    CHECK(replay, !strstr(buffer_text(sent), text), "\"%s\" was shown:\n%s", text,
          pty_screen(replay->editor));
}

static void step_end(Replay *replay, const char *expected)
{
    const int status = pty_wait(replay->editor);
    CHECK(replay, WIFEXITED(status) && WEXITSTATUS(status) == atoi(expected),
          "the wait status is %#x:\n%s", status, pty_screen(replay->editor));
    pty_close(replay->editor);
    replay->editor = NULL;
}

/* Hosted games */

#if HAVE_OPENSSL

static void step_key(Replay *replay, const char *text)
{
    CHECK(replay, sscanf(text, "%31s %64s", replay->key.identity, replay->key.key) == 2,
          "not an identity and a key: %s", text);
}

static void step_host(Replay *replay, const char *arguments)
{
    static const char address[] = "127.0.0.1:";
    char line[1024];
    snprintf(line, sizeof line, "host --listen 127.0.0.1 --port 0 %s", arguments);
    step_start(replay, line);
    /* The key bar is drawn after the address, so the port is whole once the bar is there. */
    pty_expect(replay->editor, address);
    pty_expect(replay->editor, "help");
    const char *shown = strstr(pty_screen(replay->editor), address);
    replay->port = shown ? atoi(shown + strlen(address)) : 0;
    CHECK(replay, replay->port > 0, "no port is shown:\n%s", pty_screen(replay->editor));
}

static void step_connect(Replay *replay, const char *nothing)
{
    (void)nothing;
    peer_close(replay->peer);
    replay->peer = peer_connect(replay->port, &replay->key);
}

static void step_join(Replay *replay, const char *arguments)
{
    char line[1024];
    peer_close(replay->peer);
    replay->peer = peer_listen(&replay->port, &replay->key);
    snprintf(line, sizeof line, "join 127.0.0.1 --port %d %s", replay->port, arguments);
    step_start(replay, line);
    peer_accept(replay->peer);
}

static void step_send(Replay *replay, const char *message)
{
    peer_send(replay->peer, message);
    /* Messages on consecutive lines go out together, so that they are all handled at once. */
    if (!replay->rest || strncmp(replay->rest, "send ", strlen("send ")) != 0)
        peer_flush(replay->peer);
}

static void step_receive(Replay *replay, const char *pattern)
{
    CHECK(replay, peer_receive(replay->peer, pattern), "expected\n%s\nbut received\n%s", pattern,
          peer_unread(replay->peer));
}

#endif

/* Replaying */

typedef struct {
    const char *word;
    void (*run)(Replay *replay, const char *argument);
    /* Whether it describes the result of the shell command before it. */
    bool is_result;
} Step;

static const Step steps[] = {
    {"$", step_shell, false},         {">", step_output, true},
    {"json", step_json, true},        {"exit", step_exit, true},
    {"start", step_start, false},     {":", step_command, false},
    {"type", step_type, false},       {"interrupt", step_interrupt, false},
    {"see", step_see, false},         {"never", step_never, false},
    {"end", step_end, false},
#if HAVE_OPENSSL
    {"key", step_key, false},         {"host", step_host, false},
    {"connect", step_connect, false}, {"join", step_join, false},
    {"send", step_send, false},       {"receive", step_receive, false},
#endif
};

static bool has_library(const Replay *replay, const char *name)
{
    static const struct {
        const char *name;
        bool is_present;
    } libraries[] = {
        {"openssl", HAVE_OPENSSL}, {"zlib", HAVE_ZLIB}, {"png", HAVE_PNG}, {"gif", HAVE_GIF}};
    for (size_t i = 0; i < COUNT(libraries); i++)
        if (strcmp(name, libraries[i].name) == 0)
            return libraries[i].is_present;
    CHECK(replay, false, "unknown library '%s'", name);
    return false;
}

static void run_step(Replay *replay, const char *word, const char *argument)
{
    for (const Step *step = steps; step < steps + COUNT(steps); step++) {
        if (strcmp(step->word, word) != 0)
            continue;
        if (!step->is_result)
            finish_shell(replay);
        step->run(replay, argument);
        return;
    }
    CHECK(replay, false, "unknown step '%s'", word);
}

static void replay_lines(Replay *replay)
{
    for (char *line; (line = strsep(&replay->rest, "\n"));) {
        replay->line_number++;
        if (line[0] == '#' || line[0] == '\0')
            continue;
        const char *word = strsep(&line, " "), *argument = line ? line : "";
        if (strcmp(word, "needs") != 0)
            run_step(replay, word, argument);
        else if (!has_library(replay, argument))
            break;
    }
    finish_shell(replay);
    CHECK(replay, !replay->editor, "%s", "the last editor was not ended");
}

static glob_t transcripts;

/* Called once, before main(), in the top folder of the source tree. */
static size_t find_transcripts(void)
{
    if (glob(FOLDER "/transcripts/*.txt", 0, NULL, &transcripts) != 0) {
        fputs("cannot find " FOLDER "/transcripts\n", stderr);
        exit(EXIT_FAILURE);
    }
    return transcripts.gl_pathc;
}

TEST_EACH(the_program_does_what_the_released_build_did, find_transcripts())
{
    const char *path = transcripts.gl_pathv[_i];
    setenv("SOURCE", source_root(), 1);
    setenv("LC_ALL", "C", 1);
    output_of("cp -R \"$SOURCE\"/" FOLDER "/fixtures/* . && chmod -R u+w .");
    char *text = strdup(output_of("cat \"$SOURCE\"/%s", path));
    Replay replay = {.path = path, .rest = text, .output = "", .errors = "", .unmatched = ""};
    replay_lines(&replay);
#if HAVE_OPENSSL
    peer_close(replay.peer);
#endif
    free(text);
}
