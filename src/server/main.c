// The program's entry point. It is apart from cli.c so that tests can link everything else.
#include "features/feature.h"
#include "server/cli/cli.h"

#include <sodium.h>

int main(int count, char **arguments) {
    features_install();
    if (sodium_init() < 0) {
        return (int)cli_bad_input("libsodium cannot start");
    }
    return (int)cli_run(count, arguments);
}
