// Preloaded into the server, this makes each sync take SYNC_MICROSECONDS in all.
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static int sync_slowly(long call, int file) {
    const char *given = getenv("SYNC_MICROSECONDS");
    struct timespec until;
    clock_gettime(CLOCK_MONOTONIC, &until);
    const long nanoseconds = until.tv_nsec + (given ? strtol(given, NULL, 10) * 1000 : 0);
    until = (struct timespec){until.tv_sec + nanoseconds / 1000000000, nanoseconds % 1000000000};
    const int result = (int)syscall(call, file);
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL);
    return result;
}

int fsync(int fd) {
    return sync_slowly(SYS_fsync, fd);
}

int fdatasync(int fildes) {
    return sync_slowly(SYS_fdatasync, fildes);
}
