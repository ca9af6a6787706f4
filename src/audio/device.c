/*
 * Plays sound through SDL2_mixer. That library depends on about seventy others, so it is not
 * linked, but loaded with dlopen() when sound is first needed.
 */
#include "device.h"

#if HAVE_SDL_MIXER

#include "tlife/base/dynamic_library.h"
#include "tlife/base/memory.h"
#include "tlife/base/path.h"

#include <SDL.h>
#include <SDL_mixer.h>
#include <dlfcn.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BUFFER_FRAMES = 1024 };

/* clang-format off */
#define SDL_FUNCTIONS(X) \
    X(SDL_SetHintWithPriority) X(SDL_Init) X(SDL_Quit) X(SDL_GetError) \
    X(SDL_GetCurrentAudioDriver) X(SDL_RWFromConstMem) X(SDL_HasEvent) \
    X(Mix_OpenAudioDevice) X(Mix_CloseAudio) X(Mix_Quit) X(Mix_SetPostMix) \
    X(Mix_SetSoundFonts) X(Mix_EachSoundFont) X(Mix_LoadMUSType_RW) X(Mix_FreeMusic) \
    X(Mix_PlayMusic) X(Mix_PauseMusic) X(Mix_ResumeMusic) X(Mix_PlayingMusic)
/* clang-format on */

struct Device {
#define POINTER_TO(name) __typeof__(name) *name;
    SDL_FUNCTIONS(POINTER_TO)
    RenderCallback *render;
    void *context;
};

/* The library is never unloaded, as some of its dependencies leave threads and exit handlers. */
static void *open_library(const char *name)
{
    static const char *const usual[] = {"libSDL2_mixer-2.0.so.0", "libSDL2_mixer.so",
                                        "libSDL2_mixer-2.0.0.dylib",
                                        "/opt/homebrew/lib/libSDL2_mixer-2.0.0.dylib"};
    if (name)
        return dlopen(name, RTLD_LAZY | RTLD_LOCAL);
    void *library = NULL;
    for (size_t i = 0; i < LENGTH(usual) && !library; i++)
        library = open_library(usual[i]);
    return library;
}

static bool find_functions(Device *device, const char *name, Error *error)
{
#define OFFSET_OF(name) {#name, offsetof(Device, name)},
    static const LibraryFunction functions[] = {SDL_FUNCTIONS(OFFSET_OF)};

    void *library = open_library(name);
    if (!library)
        return error_set(error, "sound needs the SDL2_mixer library; install it (Debian: "
                                "libsdl2-mixer-2.0-0)");
    const char *missing = dynamic_library_find(library, functions, LENGTH(functions), device);
    return !missing ||
           error_set(error, "the SDL2_mixer library has no %s; install a newer version", missing);
}

static void after_mixing(void *argument, Uint8 *stream, int length)
{
    const Device *device = argument;
    device->render(device->context, (AudioFrame *)stream, (size_t)length / sizeof(AudioFrame));
}

static bool start(Device *device, Error *error)
{
    device->SDL_SetHintWithPriority(SDL_HINT_NO_SIGNAL_HANDLERS, "1", SDL_HINT_OVERRIDE);
    /* No format changes are allowed, so SDL converts our format to the hardware's. */
    if (device->SDL_Init(SDL_INIT_AUDIO) == 0 &&
        device->Mix_OpenAudioDevice(FRAMES_PER_SECOND, AUDIO_S16SYS, 2, BUFFER_FRAMES, NULL, 0) ==
            0)
        return true;
    error_set(error, "no sound device (%.100s); connect one, or set SDL_AUDIODRIVER",
              device->SDL_GetError());
    device->SDL_Quit();
    return false;
}

Device *device_open(const char *library, RenderCallback *render, void *context, Error *error)
{
    Device *device = memory_new(sizeof *device, error);
    if (!device)
        return NULL;
    if (!find_functions(device, library, error) || !start(device, error)) {
        free(device);
        return NULL;
    }
    device->render = render;
    device->context = context;
    device->Mix_SetPostMix(after_mixing, device);
    return device;
}

void device_close(Device *device)
{
    device->Mix_SetPostMix(NULL, NULL);
    device->Mix_CloseAudio();
    device->Mix_Quit();
    device->SDL_Quit();
    free(device);
}

bool device_is_recording(const Device *device)
{
    return strcmp(device->SDL_GetCurrentAudioDriver(), "disk") == 0;
}

bool device_is_lost(const Device *device)
{
    return device->SDL_HasEvent(SDL_AUDIODEVICEREMOVED);
}

/* Checks the signature, because with any other file the synthesiser would play silence. */
static int is_soundfont(const char *path, void *unused)
{
    (void)unused;
    char signature[4] = "";
    FILE *file = path_is_file(path) ? fopen(path, "rb") : NULL;
    const bool has_signature = file && fread(signature, sizeof signature, 1, file) == 1;
    if (file)
        fclose(file);
    return has_signature && memcmp(signature, "RIFF", sizeof signature) == 0;
}

/*
 * Picks a soundfont for MIDI, because SDL2_mixer looks in only one or two places, and some builds
 * of it prefer those to the user's SDL_SOUNDFONTS. Returns false if the user named soundfonts and
 * none is valid. Finding none at all is not an error, since SDL2_mixer may have another
 * synthesiser.
 */
static bool choose_soundfont(Device *device)
{
    static const char *const patterns[] = {
        "/usr/share/sounds/sf3/default-GM.sf3", "/usr/share/soundfonts/default.sf2",
        "/usr/share/sounds/sf[23]/*.sf[23]", "/usr/share/soundfonts/*.sf[23]",
        "/usr/local/share/soundfonts/*.sf[23]"};
    const char *named = getenv("SDL_SOUNDFONTS");
    if (named && named[0])
        return device->Mix_SetSoundFonts(named) && device->Mix_EachSoundFont(is_soundfont, NULL);
    bool is_chosen = false;
    for (size_t i = 0; i < LENGTH(patterns) && !is_chosen; i++) {
        glob_t found = {0};
        is_chosen = glob(patterns[i], 0, NULL, &found) == 0 &&
                    is_soundfont(found.gl_pathv[0], NULL) &&
                    device->Mix_SetSoundFonts(found.gl_pathv[0]);
        globfree(&found);
    }
    return true;
}

static Mix_Music *decode(Device *device, const Song *song, Mix_MusicType type)
{
    SDL_RWops *source = device->SDL_RWFromConstMem(song->bytes, (int)song->size);
    return device->Mix_LoadMUSType_RW(source, type, SDL_TRUE);
}

Track *device_load(Device *device, const Song *song, Error *error)
{
    Mix_Music *music = !song->is_midi             ? decode(device, song, MUS_MOD)
                       : choose_soundfont(device) ? decode(device, song, MUS_MID)
                                                  : NULL;
    if (!music && song->is_midi)
        error_set(error, "MIDI needs a soundfont; install one (Debian: timgm6mb-soundfont), or "
                         "set SDL_SOUNDFONTS to a .sf2 file");
    else if (!music)
        error_set(error, "the module is damaged (%.100s); try another copy",
                  device->SDL_GetError());
    return (Track *)music;
}

void device_unload(Device *device, Track *track)
{
    device->Mix_FreeMusic((Mix_Music *)track);
}

void device_play(Device *device, Track *track)
{
    device->Mix_PlayMusic((Mix_Music *)track, 1);
}

void device_set_paused(Device *device, bool is_paused)
{
    (is_paused ? device->Mix_PauseMusic : device->Mix_ResumeMusic)();
}

bool device_is_playing(const Device *device)
{
    return device->Mix_PlayingMusic();
}

#endif
