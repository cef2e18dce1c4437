#include "features/feature.h"
#include "server/cli/cli.h"

#include <sodium.h>
#include <stdio.h>

int main(int count, char **arguments) {
    features_install();
    if (sodium_init() < 0) {
        fputs("mudkiln: libsodium cannot start\n", stderr);
        return STATUS_BAD_INPUT;
    }
    return (int)cli_run(count, arguments);
}
