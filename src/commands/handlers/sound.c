/* Commands for the notes that the board makes, and for the music player. */
#include "handlers.h"

#include "../argument.h"

#include "tlife/base/text.h"

#include <string.h>

bool cmd_sound(Call *call, Error *error)
{
    Audio *audio = editor_mutable_audio(call->editor);
    bool is_on = audio_status(audio).has_notes;
    if (!argument_switch(call, &is_on, error) || !audio_set_notes(audio, is_on, error))
        return false;
    audio_observe(audio, call->snapshot);
    return call_say(call, is_on ? "Sound on. The board plays notes as it changes." : "Sound off.");
}

bool cmd_music(Call *call, Error *error)
{
    Path path;
    if (!call->argument[0])
        return call_open_dialog(call, DIALOG_MUSIC_PLAYER, "");
    if (!path_resolve(&path, call->argument, error))
        return false;
    if (path_is_folder(path.text))
        return call_open_dialog(call, DIALOG_MUSIC_PLAYER, path.text);
    return audio_open_song(editor_mutable_audio(call->editor), path.text, error);
}

bool cmd_music_play(Call *call, Error *error)
{
    if (audio_play(editor_mutable_audio(call->editor), error))
        return true;
    const bool has_no_song = error->kind == ERROR_NOT_FOUND;
    return has_no_song && call_open_dialog(call, DIALOG_MUSIC_PLAYER, "");
}

bool cmd_music_pause(Call *call, Error *error)
{
    Audio *audio = editor_mutable_audio(call->editor);
    bool is_paused = audio_status(audio).state != SONG_PLAYING;
    if (!argument_switch(call, &is_paused, error))
        return false;
    if (!is_paused)
        return cmd_music_play(call, error);
    audio_pause(audio);
    return true;
}

bool cmd_music_stop(Call *call, Error *error)
{
    (void)error;
    audio_stop(editor_mutable_audio(call->editor));
    return true;
}

bool cmd_music_repeat(Call *call, Error *error)
{
    Audio *audio = editor_mutable_audio(call->editor);
    bool repeats = audio_status(audio).repeats;
    if (!argument_switch(call, &repeats, error))
        return false;
    audio_set_repeat(audio, repeats);
    return call_say(call, "Repeat %s.", repeats ? "on" : "off");
}

bool cmd_music_mute(Call *call, Error *error)
{
    Audio *audio = editor_mutable_audio(call->editor);
    bool is_muted = audio_status(audio).is_muted;
    if (!argument_switch(call, &is_muted, error))
        return false;
    audio_set_muted(audio, is_muted);
    return call_say(call, is_muted ? "Muted." : "Unmuted.");
}

/* Reads "60" or "60%" into *volume, or adds a step such as "+10" or "-10" to it. */
static bool parse_volume(const char *text, int *volume, Error *error)
{
    const int sign = (text[0] == '+') - (text[0] == '-');
    char digits[8];
    uint64_t amount;
    const bool fits = text_copy(digits, sizeof digits, text + (sign != 0));
    if (text_ends_with(digits, "%"))
        digits[strlen(digits) - 1] = '\0';
    if (!fits || !number_parse_count(digits, VOLUME_FULL, &amount, error))
        return error_set(error,
                         "the volume must be from 0 to %d, or a step such as +10, not '%.40s'",
                         VOLUME_FULL, text);
    *volume = sign ? *volume + sign * (int)amount : (int)amount;
    return true;
}

bool cmd_volume(Call *call, Error *error)
{
    Audio *audio = editor_mutable_audio(call->editor);
    if (call->argument[0]) {
        int volume = audio_status(audio).volume;
        if (!parse_volume(call->argument, &volume, error))
            return false;
        audio_set_volume(audio, volume);
    }
    const AudioStatus status = audio_status(audio);
    return call_say(call, "Volume %d%%%s.", status.volume, status.is_muted ? ", muted" : "");
}
