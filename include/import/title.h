// Naming an imported area after its file.
#pragma once

// What a file's name gives: an id, and words for players.
typedef struct Title {
    char id[65];
    char name[65];
} Title;

Title title_of_path(const char *path);
