#include "worker.h"

#include "base/array.h"
#include "base/memory.h"

#include <pthread.h>
#include <stdbool.h>
#include <sys/eventfd.h>
#include <unistd.h>

struct Worker {
    pthread_t thread;
    int wakeup; // an eventfd, which the thread writes to when a job is finished
    struct event *wakeup_event;
    bool woken;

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
        eventfd_write(worker->wakeup, 1);
    }
    pthread_mutex_unlock(&worker->mutex);
    return NULL;
}

static void on_wakeup(int wakeup, short events, void *worker) {
    (void)events;
    eventfd_read(wakeup, &(eventfd_t){0});
    ((Worker *)worker)->woken = true;
}

Worker *worker_start(struct event_base *base) {
    Worker *worker = memory_allocate(sizeof *worker);
    *worker = (Worker){.wakeup = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC),
                       .mutex = PTHREAD_MUTEX_INITIALIZER,
                       .has_work = PTHREAD_COND_INITIALIZER};
    if (worker->wakeup < 0 || pthread_create(&worker->thread, NULL, work, worker) != 0) {
        free(worker);
        return NULL;
    }
    worker->wakeup_event = event_new(base, worker->wakeup, EV_READ | EV_PERSIST, on_wakeup, worker);
    event_add(worker->wakeup_event, NULL);
    return worker;
}

void worker_submit(Worker *worker, Job job) {
    pthread_mutex_lock(&worker->mutex);
    arrput(worker->waiting, job);
    pthread_cond_signal(&worker->has_work);
    pthread_mutex_unlock(&worker->mutex);
}

void worker_collect(Worker *worker) {
    if (!worker->woken) {
        return;
    }
    worker->woken = false;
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
    event_free(worker->wakeup_event);
    close(worker->wakeup);
    arrfree(worker->waiting);
    arrfree(worker->finished);
    free(worker);
}
