/* A VFS that is the default one, but for a fault on demand. It never waits for a real sync. */
#ifndef HB_TESTS_FAILING_DISK_H
#define HB_TESTS_FAILING_DISK_H

#include <stdbool.h>
#include <stdint.h>

typedef enum DiskFault {
    DISK_ERROR,  /* one read, write, truncation or sync fails */
    DISK_BROKEN, /* and so do all that follow */
    DISK_FULL,   /* writes fail from then on */
    DISK_KILL    /* the process is killed in place of a write, truncation or sync */
} DiskFault;

/* Makes it the default. */
void install_failing_disk(void);

/* At the nth such operation from now, counting from 1. */
void start_disk_fault(DiskFault fault, int64_t nth);

/* Whether it happened. */
bool stop_disk_fault(void);

#endif
