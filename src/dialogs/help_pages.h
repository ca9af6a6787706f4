/* Writes the pages of the help from the command table and the keys as they are bound now. */
#pragma once

#include "tlife/screen/text_page.h"

/* Adds one of the two columns of the overview, which has the keys that are used most. */
void help_add_overview(TextPage *page, const Editor *editor, int column);
/* Adds the commands that match each word of `query`, which may be empty, under their topics. */
void help_add_commands(TextPage *page, const Editor *editor, const char *query);
