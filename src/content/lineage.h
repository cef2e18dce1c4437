// Finds the layers that a definition is decoded from.
//
// From the farthest to the nearest they are: the types, each after its own parents and each once;
// the definitions that it extends; and the definition itself.
#pragma once

#include "decode.h"

// Fills `layers`, given the definition's own source, and reports cycles and unknown names. `trees`
// keeps the parsed sources of what is inherited from, by address, for the caller to release.
void lineage_collect(Decoder *decoder, json_t *source, IdTable *trees, Layers *layers);

// Fills `layers` likewise, but reports nothing.
void lineage_of(Content *content, const Definition *definition, json_t *source, IdTable *trees,
                Layers *layers);

void lineage_release(IdTable *trees);
