/* The check that the commands which act on a selection share. */
#pragma once

#include "../call.h"

/* Fails, saying how to make a selection, if nothing is selected. */
bool require_selection(const Call *call, Error *error);
