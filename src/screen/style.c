/* Looks up the styles of the editor's theme for the canvas that is being drawn on. */
#include "tlife/screen/screen.h"

const Theme *screen_theme(const Screen *screen)
{
    return editor_settings(screen->editor)->theme;
}

Style screen_style(const Screen *screen, Role role)
{
    return theme_style(screen_theme(screen), screen->canvas->display, role);
}
