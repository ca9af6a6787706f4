/* The one table of subcommands. */
#include "subcommand.h"

#include "tlife/base/memory.h"
#include "tlife/editor/editor.h"
#include "tlife/library/library.h"

#include <stdio.h>
#include <string.h>

#define PATTERN_NOTE                                                      \
    "PATTERN is a file, the name of a saved grid or a library pattern,\n" \
    "an apgcode (xq4_153), a soup (soup:ROOT:N), or - for standard input.\n"

static const Subcommand table[] = {
    {"", "[PATTERN...]", 0, EDITOR_MAX_BOARDS, GROUPS_EDITOR, edit_main,
     "open the editor to draw, play, save and load",
     PATTERN_NOTE "Several patterns open in tabs.\n"
                  "\nExamples:\n"
                  "  tlife\n"
                  "  tlife gosper\n"
                  "  tlife --boundary torus --random 35% --scale small\n"},
    {"tour", "", 0, 0, GROUP_DISPLAY | GROUP_SCREEN | GROUP_SOUND, tour_main,
     "take a short guided tour of Life", NULL},
    {"screensaver", "[PATTERN]", 0, 1,
     GROUP_RULE | GROUP_START | GROUP_DISPLAY | GROUP_SCREEN | GROUP_PLAY, screensaver_main,
     "fill the window with changing patterns until a key is pressed",
     "It starts with PATTERN, if one is given, and moves on whenever the board settles\n"
     "or dies. Any option that is not given varies from scene to scene.\n"
     "\nExamples:\n"
     "  tlife screensaver\n"
     "  tlife screensaver --rule starwars --scale micro --colouring trails\n"},
    {"run", "[PATTERN]", 0, 1,
     GROUPS_UNIVERSE | GROUP_RAIN | GROUP_COMMAND | GROUP_FILE | GROUP_OUTPUT | GROUP_DISPLAY,
     run_main, "run, convert or export a pattern without the editor",
     PATTERN_NOTE "\nExamples:\n"
                  "  tlife run r-pentomino -g 1103 --stats\n"
                  "  tlife run gosper -g 120 -o gun.gif\n"
                  "  tlife run old.lif -o new.rle\n"
                  "  tlife run glider -c 'select all' -c 'rotate right' -o turned.rle\n"
                  "  tlife run --size 80x40 --random 35% --rng 7 -g 500 -f cells\n"},
    {"identify", "PATTERN", 0, 1, GROUPS_UNIVERSE | GROUP_IDENTIFY, identify_main,
     "show what a pattern is and what it turns into",
     PATTERN_NOTE "\nHere --generations limits how long to look before answering 'unknown'. By\n"
                  "default it stops after 1e12 generations or three seconds.\n"
                  "\nExamples:\n"
                  "  tlife identify r-pentomino\n"
                  "  tlife identify --json xq4_6frc\n"
                  "  tlife identify --each --json collisions.txt\n"},
    {"census", "[LOG...]", 0, ANY_NUMBER, GROUP_RULE | GROUP_CENSUS | GROUP_FILE | GROUP_PROCESSOR,
     census_main, "run random soups and count the objects they leave",
     "With --output, the log is saved every minute, and when you interrupt the census.\n"
     "\nExamples:\n"
     "  tlife census --root mine --soups 1e5\n"
     "  tlife census --symmetry D4_+1\n"
     "  tlife census --root mine --soups 1e8 --shard 3/16 -o 3.log --resume\n"
     "  tlife census --merge *.log\n"},
    {"list", "[WORD...]", 0, ANY_NUMBER, GROUP_LIST, list_main,
     "list or search your saved grids and the library",
     "Examples:\n"
     "  tlife list spaceship\n"
     "  tlife list --all breeder\n"},
    {"host", "[PATTERN...]", 0, EDITOR_MAX_BOARDS, GROUPS_EDITOR | GROUP_GAME | GROUP_HOST,
     host_main, "host a game where guests can watch, chat and, if you allow it, draw",
     "The editor shows the command that guests use to join.\n"
     "\nExamples:\n"
     "  tlife host gosper\n"
     "  tlife host --announce --ask --name teacher\n"},
    {"join", "[ADDRESS]", 0, 1, GROUP_DISPLAY | GROUP_SCREEN | GROUP_SOUND | GROUP_GAME, join_main,
     "join a hosted game, or choose from those nearby",
     "ADDRESS is HOST or HOST:PORT. Without one, tlife lists the games that are\n"
     "announced on the local network. Without --invite, the code is read from\n"
     "TLIFE_INVITE. If that is not set and the game needs a code, tlife asks for it.\n"
     "\nExamples:\n"
     "  tlife join\n"
     "  tlife join localhost\n"
     "  tlife join 192.0.2.7:2333 --name ada\n"},
    {"completions", "SHELL", 1, 1, 0, completions_main,
     "print the completion script for bash, zsh or fish",
     "'make install' installs these scripts. To set one up yourself:\n"
     "  eval \"$(tlife completions bash)\"\n"
     "  tlife completions zsh > \"$fpath[1]/_tlife\"\n"
     "  tlife completions fish | source\n"},
    {"help", "[COMMAND]", 0, 1, 0, help_main, "show the options of a command", NULL},
};

const Subcommand *subcommand_at(size_t index)
{
    return index < LENGTH(table) ? &table[index] : NULL;
}

const Subcommand *subcommand_find(const char *name)
{
    for (size_t i = 0; i < LENGTH(table); i++)
        if (strcmp(table[i].name, name) == 0)
            return &table[i];
    return NULL;
}

Suggestion subcommand_suggest(const char *typed)
{
    Suggestion suggestion = {.typed = typed};
    for (size_t i = 0; i < LENGTH(table); i++)
        suggestion_offer(&suggestion, table[i].name);
    return suggestion;
}

bool subcommand_refuse(const char *typed, Error *error)
{
    const Suggestion suggestion = subcommand_suggest(typed);
    return error_set_kind(error, ERROR_USAGE, "unknown command '%.60s'%s", typed,
                          suggestion_text(&suggestion, "").text);
}

bool subcommand_yields_to_pattern(const Subcommand *subcommand)
{
    return (subcommand->run == tour_main || subcommand->run == screensaver_main) &&
           library_has(subcommand->name);
}

bool subcommand_takes(const Subcommand *subcommand, const Option *option)
{
    return option->group & (GROUP_GENERAL | subcommand->groups);
}

SubcommandText subcommand_title(const Subcommand *subcommand)
{
    const char *name = subcommand ? subcommand->name : "";
    SubcommandText title;
    snprintf(title.text, sizeof title.text, "tlife%s%s", name[0] ? " " : "", name);
    return title;
}
