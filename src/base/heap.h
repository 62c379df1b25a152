/* A build fills tens of megabytes once, so its time goes into page faults rather than into malloc.
 * These calls make the faults few. They change nothing but speed. */
#pragma once

/* Once, before there are threads. The heap then grows in large steps, and is not handed back
 * between one stage and the next. */
void heap_set_up(void);

/* Asks for huge pages under the calling thread's next allocations. */
void heap_prepare_thread(void);

/* For a process that builds again and again: large blocks go back to the system, and no page is
 * huge, so that the gaps between what lasts take no room. */
void heap_keep_small(void);
