#include "failing_disk.h"

#include "../faults/host.h"

#include <signal.h>

static DiskFault planned;
static int64_t countdown; /* to the fault; 0 if none is planned */
static bool has_happened;

static sqlite3_vfs *real_disk;

/* The default VFS has one table of methods for databases, and another for files with no locks. */
typedef struct Methods {
    sqlite3_io_methods failing; /* first, so that a file's methods lead to the real ones */
    const sqlite3_io_methods *real;
} Methods;

static const sqlite3_io_methods *real_methods(const sqlite3_file *file) {
    return ((const Methods *)file->pMethods)->real;
}

static bool strikes_now(void) {
    if (countdown == 0 || (countdown > 1 && countdown--)) return false;
    if (planned == DISK_KILL) (void)raise(SIGKILL);
    countdown = planned != DISK_ERROR;
    has_happened = true;
    return true;
}

static int read_disk(sqlite3_file *file, void *bytes, int size, sqlite3_int64 offset) {
    if ((planned == DISK_ERROR || planned == DISK_BROKEN) && strikes_now())
        return SQLITE_IOERR_READ;
    return real_methods(file)->xRead(file, bytes, size, offset);
}

static int write_disk(sqlite3_file *file, const void *bytes, int size, sqlite3_int64 offset) {
    if (strikes_now()) return planned == DISK_FULL ? SQLITE_FULL : SQLITE_IOERR_WRITE;
    return real_methods(file)->xWrite(file, bytes, size, offset);
}

static int truncate_disk(sqlite3_file *file, sqlite3_int64 size) {
    if (planned != DISK_FULL && strikes_now()) return SQLITE_IOERR_TRUNCATE;
    return real_methods(file)->xTruncate(file, size);
}

static int sync_disk(sqlite3_file *file, int flags) {
    (void)file, (void)flags;
    return planned != DISK_FULL && strikes_now() ? SQLITE_IOERR_FSYNC : SQLITE_OK;
}

static int open_on_disk(sqlite3_vfs *vfs, const char *name, sqlite3_file *file, int flags,
                        int *opened_flags) {
    (void)vfs;
    static Methods tables[4];
    const int code = real_disk->xOpen(real_disk, name, file, flags, opened_flags);
    if (code != SQLITE_OK) return code;
    Methods *methods = tables;
    while (methods->real && methods->real != file->pMethods)
        if (++methods == tables + sizeof tables / sizeof *tables) give_up(name, "too many methods");
    *methods = (Methods){*file->pMethods, file->pMethods};
    methods->failing.xRead = read_disk;
    methods->failing.xWrite = write_disk;
    methods->failing.xTruncate = truncate_disk;
    methods->failing.xSync = sync_disk;
    file->pMethods = &methods->failing;
    return SQLITE_OK;
}

static int delete_from_disk(sqlite3_vfs *vfs, const char *name, int syncs_folder) {
    (void)vfs, (void)syncs_folder;
    return real_disk->xDelete(real_disk, name, false);
}

void install_failing_disk(void) {
    static sqlite3_vfs disk;
    real_disk = sqlite3_vfs_find(NULL);
    disk = *real_disk;
    disk.zName = "failing";
    disk.xOpen = open_on_disk;
    disk.xDelete = delete_from_disk;
    sqlite3_vfs_register(&disk, true);
}

void start_disk_fault(DiskFault fault, int64_t nth) {
    planned = fault;
    countdown = nth;
    has_happened = false;
}

bool stop_disk_fault(void) {
    countdown = 0;
    return has_happened;
}
