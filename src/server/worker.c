#include "worker.h"

#include "base/array.h"
#include "base/memory.h"

#include <pthread.h>
#include <stdbool.h>
#include <sys/eventfd.h>
#include <unistd.h>

struct Worker {
    pthread_t thread;
    int bell; // an eventfd, which the thread rings
    struct event *bell_event;
    bool rung;

    pthread_mutex_t mutex; // guards what follows
    pthread_cond_t has_work;
    Job *waiting;  // an array
    Job *finished; // an array
    bool stopping;
};

static void *work(void *context) {
    Worker *worker = context;
    pthread_mutex_lock(&worker->mutex);
    while (!worker->stopping) {
        if (arrlenu(worker->waiting) == 0) {
            pthread_cond_wait(&worker->has_work, &worker->mutex);
            continue;
        }
        const Job job = worker->waiting[0];
        arrdel(worker->waiting, 0);
        pthread_mutex_unlock(&worker->mutex);
        job.run(job.work);
        pthread_mutex_lock(&worker->mutex);
        arrput(worker->finished, job);
        eventfd_write(worker->bell, 1);
    }
    pthread_mutex_unlock(&worker->mutex);
    return NULL;
}

static void on_bell(int bell, short events, void *worker) {
    (void)events;
    eventfd_t rings = 0;
    eventfd_read(bell, &rings);
    ((Worker *)worker)->rung = true;
}

Worker *worker_start(struct event_base *base) {
    Worker *worker = memory_allocate(sizeof *worker);
    *worker = (Worker){.bell = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC),
                       .mutex = PTHREAD_MUTEX_INITIALIZER,
                       .has_work = PTHREAD_COND_INITIALIZER};
    if (worker->bell < 0 || pthread_create(&worker->thread, NULL, work, worker) != 0) {
        free(worker);
        return NULL;
    }
    worker->bell_event = event_new(base, worker->bell, EV_READ | EV_PERSIST, on_bell, worker);
    event_add(worker->bell_event, NULL);
    return worker;
}

void worker_submit(Worker *worker, Job job) {
    pthread_mutex_lock(&worker->mutex);
    arrput(worker->waiting, job);
    pthread_cond_signal(&worker->has_work);
    pthread_mutex_unlock(&worker->mutex);
}

void worker_collect(Worker *worker) {
    if (!worker->rung) {
        return;
    }
    worker->rung = false;
    pthread_mutex_lock(&worker->mutex);
    Job *finished = worker->finished;
    worker->finished = NULL;
    pthread_mutex_unlock(&worker->mutex);
    EACH_IN (job, finished) {
        job->done(job->owner);
    }
    arrfree(finished);
}

void worker_stop(Worker *worker) {
    pthread_mutex_lock(&worker->mutex);
    worker->stopping = true;
    pthread_cond_signal(&worker->has_work);
    pthread_mutex_unlock(&worker->mutex);
    pthread_join(worker->thread, NULL);
    event_free(worker->bell_event);
    close(worker->bell);
    arrfree(worker->waiting);
    arrfree(worker->finished);
    free(worker);
}
