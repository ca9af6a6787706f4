/* How wide a character is, and what stands for it in ASCII. Neither depends on the locale. */
#pragma once

#include <stdint.h>

/* 0 for a combining or invisible one, 2 for East Asian ones and emoji, else 1. */
int character_width(uint32_t character);
/* '?' where nothing looks like it. */
uint32_t character_in_ascii(uint32_t character);
