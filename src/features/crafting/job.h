// Jobs: what has been made, and is not yet in its maker's hands. It is in a kiln or a vat until its
// time is up, or it is a masterwork that has stages to go. A job is an entity that its maker holds,
// with the products inside it; so it is stored with them, and needs no timer.
#pragma once

#include "commands/command.h"
#include "world/storage/component.h"

typedef struct Job {
    const Definition *recipe;
    const Definition *room; // where it is to be collected; NULL for anywhere
    Milliseconds ready_at;
    bool told; // that it is ready

    // Of a masterwork.
    bool in_hand; // it has stages to go
    int32_t stage;
    int32_t first_quality;
    int64_t seed; // for the choices, so that looking again does not change them
} Job;

extern const EntityType entity_type_job;
extern const Component job_component;
#define ENTITY_JOB (&entity_type_job)

static inline const Job *as_job(const Entity *job) {
    return component_of(job, &job_component);
}

// Whether a character can begin one more. If not, they are told.
bool job_has_room(const World *world, const Entity *character);
Entity *job_make(World *world, Entity *character, const Definition *recipe);

// Hands over a job's products if it is ready, or else says when it will be.
void job_conclude(World *world, Entity *job);

// Tells a character of the jobs that have become ready.
void jobs_tell_ready(World *world, Entity *character);

extern const Command command_collect;
extern const struct GmcpPackage jobs_package;

// masterwork.c. The first returns the job that has stages to go, or NULL.
Entity *masterwork_of(const Entity *character);
void masterwork_begin(World *world, Entity *job);

// Takes a number or a choice's words, or "finish"; for anything else it shows the stage again.
void masterwork_choose(World *world, Entity *job, const char *words);
