// A thread for slow jobs that touch no game state, one at a time and in order.
#pragma once

#include <event2/event.h>

typedef struct Worker Worker;

typedef struct Job {
    void (*run)(void *work); // called on the worker's thread
    void *work;
    void (*done)(void *owner); // called by worker_collect
    void *owner;
} Job;

// The loop of `base` is woken whenever a job is finished. NULL if no thread can be had.
Worker *worker_start(struct event_base *base);
void worker_submit(Worker *worker, Job job);

// Calls `done` for the jobs that have finished.
void worker_collect(Worker *worker);

// Waits for the job in hand, and abandons the rest.
void worker_stop(Worker *worker);
