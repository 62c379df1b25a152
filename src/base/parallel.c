#include "base/parallel.h"

#include "base/heap.h"

#include <glib.h>
#include <stdatomic.h>

typedef struct {
    ParallelTask *task;
    void *shared;
    size_t count;
    atomic_size_t next;
} Queue;

typedef struct {
    Queue *queue;
    Arena *arena;
    size_t number;
    GThread *thread;
} Worker;

static gpointer work(gpointer data) {
    Worker *worker = data;
    Queue *queue = worker->queue;
    for (size_t index; (index = atomic_fetch_add(&queue->next, 1)) < queue->count;)
        queue->task(queue->shared, index, worker->arena, worker->number);
    return NULL;
}

typedef struct {
    void *(*task)(void *);
    void *data;
} Errand;

static gpointer run_errand(gpointer data) {
    const Errand *errand = data;
    heap_prepare_thread();
    return errand->task(errand->data);
}

static GThread *start_thread(Arena *arena, void *(*task)(void *), void *data) {
    Errand *errand = NEW(arena, Errand);
    *errand = (Errand){task, data};
    return g_thread_new("weft", run_errand, errand);
}

void parallel_for(Arena *arena, size_t jobs, size_t count, ParallelTask *task, void *shared) {
    Queue queue = {task, shared, count, 0};
    size_t worker_count = MAX(1, MIN(jobs, count));
    Worker *workers = NEW_ARRAY(arena, Worker, worker_count);
    for (size_t i = 0; i < worker_count; i++)
        workers[i] = (Worker){&queue, arena_child(arena), i, NULL};
    for (size_t i = 1; i < worker_count; i++)
        workers[i].thread = start_thread(arena, work, &workers[i]);
    work(&workers[0]);
    for (size_t i = 1; i < worker_count; i++)
        g_thread_join(workers[i].thread);
}

static void join_thread(void *thread) {
    g_thread_join(thread);
}

void start_in_background(Arena *arena, void *(*task)(void *), void *data) {
    arena_defer(arena, join_thread, start_thread(arena, task, data));
}
