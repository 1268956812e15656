// The kernel's host calls. A negative result is the negative of Linux's number for an error, on both targets.
// Flags and modes are Linux's too. A path holds no zero. A `file` is a path or a descriptor.

/** Waits for some bytes, and gives zero at the end. */
declare function host_fd_read(descriptor: i32, address: i32, length: i32): i32;
/** Writes all of the bytes at once, after any output that is buffered. */
declare function host_fd_write(descriptor: i32, address: i32, length: i32): i32;
declare function host_fd_read_at(descriptor: i32, address: i32, length: i32, position: number): i32;
declare function host_fd_write_at(descriptor: i32, address: i32, length: i32, position: number): i32;
/** As `host_write`, for bytes. */
declare function host_write_bytes(descriptor: i32, address: i32, length: i32): void;
declare function host_flush(): void;
/** The error that buffered output to descriptor 1 or 2 has met since the last call, or zero. */
declare function host_take_output_error(descriptor: i32): i32;
/** Sleeps until the time has passed or a descriptor can be read. It replaces each that can with -1. */
declare function host_wait(descriptors: i32[], milliseconds: number): void;

declare function host_is_terminal(descriptor: i32): boolean;
/** Zero if it is not known. */
declare function host_terminal_size(descriptor: i32, inRows: boolean): i32;
declare function host_set_raw_mode(descriptor: i32, isRaw: boolean): i32;

declare function host_open(path: string, flags: i32, mode: u32): i32;
declare function host_close(descriptor: i32): i32;
/** The numeric fields of `fs.Stats`, in order. */
declare function host_stat(file: string | i32, followsLink: boolean): number[] | i32;
declare function host_access(path: string, mode: i32): i32;
/** In pairs, sorted by name: a name, and the format in its mode or else zero. */
declare function host_read_folder(path: string): (string | i32)[] | i32;
declare function host_make_folder(path: string, mode: u32): i32;
declare function host_remove(path: string, isFolder: boolean): i32;
declare function host_rename(from: string, to: string): i32;
declare function host_link(existing: string, path: string, isSymbolic: boolean): i32;
declare function host_read_link(path: string): string | i32;
declare function host_truncate(descriptor: i32, length: number): i32;
declare function host_sync(descriptor: i32): i32;
declare function host_set_mode(file: string | i32, mode: u32): i32;
declare function host_set_owner(file: string | i32, followsLink: boolean, user: i32, group: i32): i32;
/** The times are in seconds. */
declare function host_set_times(file: string | i32, followsLink: boolean, accessed: number, modified: number): i32;
declare function host_current_folder(): string | i32;
declare function host_change_folder(path: string): i32;

/** The program's own name comes first. */
declare function host_arguments(): string[];
/** Each is `NAME=value`. */
declare function host_environment(): string[];
/** @pure */
declare function host_is_wasi(): boolean;
/** Notes the time, if `uptimeClock` is linked. */
declare function host_start(): void;
/** Nanoseconds since then. It takes `uptimeClock` so that each caller links that. */
declare function host_uptime(clock: JsObject): number;
declare function host_random(address: i32, length: i32): void;
declare function host_process_id(ofParent: boolean): i32;
/** Gives the earlier mask. */
declare function host_set_umask(mask: u32): i32;
/** In bytes: what is resident, the size of the heap, and how much of that is in use. */
declare function host_memory_usage(): number[];
/** A field of `uname`, by its place. It is empty on WASI. */
declare function host_system_name(field: i32): string;
/** The uptime in seconds, three averages of the load, total and free memory, and the number of processors. */
declare function host_machine(): number[];
