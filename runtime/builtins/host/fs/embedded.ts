// The files that the build has embedded, and the calls on the host that they stand in front of.
//
// They lie under a root that no real file does, and are read-only. Their descriptors are above any that a host gives.

/** `frontend/src/modules/location.rs` has the same. */
const VIRTUAL_ROOT = "/__aotc__";
const FIRST_EMBEDDED_DESCRIPTOR = 1 << 30;

declare class OpenEmbeddedFile extends Slots {
  /** A byte in each code unit. */
  $embeddedBytes: string;
  $embeddedCursor: i32;
  constructor(prototype: null, bytes: string, cursor: i32);
}

const openEmbeddedFiles: (OpenEmbeddedFile | undefined)[] = [];

/** Its plain form if it lies under the virtual root. */
function virtualPath(path: string): string | undefined {
  if (!text_has_at(path, VIRTUAL_ROOT, 0)) return undefined;
  const plain = pathFrom("/", path);
  return text_has_at(plain + "/", VIRTUAL_ROOT + "/", 0) ? plain : undefined;
}

function embeddedFiles(): string[] {
  return (programFacts.embeddedFiles as string[] | undefined) ?? [];
}

function embeddedBytes(path: string): string | undefined {
  const files = embeddedFiles();
  for (let i = 0; i < files.length; i += 2) if (files[i] === path) return files[i + 1];
  return undefined;
}

/** As `host_read_folder`. */
function embeddedEntries(folder: string): (string | i32)[] | i32 {
  const files = embeddedFiles();
  const entries: (string | i32)[] = [];
  for (let i = 0; i < files.length; i += 2) {
    if (!text_has_at(files[i], folder + "/", 0)) continue;
    const parts = text_split(text_slice(files[i], folder.length + 1, files[i].length), "/", 2);
    if (entries.length > 0 && entries[entries.length - 2] === parts[0]) continue;
    $push(entries, parts[0]);
    $push(entries, parts.length > 1 ? FORMAT_FOLDER : FORMAT_FILE);
  }
  if (entries.length > 0) return entries;
  return embeddedBytes(folder) === undefined ? ERRNO_NO_ENTRY : ERRNO_NOT_FOLDER;
}

function openEmbeddedFile(descriptor: i32): OpenEmbeddedFile | undefined {
  const index = descriptor - FIRST_EMBEDDED_DESCRIPTOR;
  return index >= 0 && index < openEmbeddedFiles.length ? openEmbeddedFiles[index] : undefined;
}

function openFile(path: string, flags: i32, mode: u32): i32 {
  const virtual = virtualPath(path);
  if (virtual === undefined) return host_open(path, flags, mode);
  if ((flags & (OPEN_WRITE | OPEN_BOTH | OPEN_TRUNCATE)) !== 0) return ERRNO_READ_ONLY;
  const bytes = embeddedBytes(virtual);
  if (bytes === undefined) return typeof embeddedEntries(virtual) === "number" ? ERRNO_NO_ENTRY : ERRNO_IS_FOLDER;
  $push(openEmbeddedFiles, new OpenEmbeddedFile(null, bytes, 0));
  return (FIRST_EMBEDDED_DESCRIPTOR + openEmbeddedFiles.length - 1) | 0;
}

function closeFile(descriptor: i32): i32 {
  if (openEmbeddedFile(descriptor) === undefined) return host_close(descriptor);
  openEmbeddedFiles[descriptor - FIRST_EMBEDDED_DESCRIPTOR] = undefined;
  while (openEmbeddedFiles.length > 0 && openEmbeddedFiles[openEmbeddedFiles.length - 1] === undefined) {
    inline_array_drop_last(openEmbeddedFiles);
  }
  return 0;
}

/** The range is in bytes, and lies within the view. */
function readInto(descriptor: i32, view: BufferView, start: i32, length: i32, position: number): i32 {
  const file = openEmbeddedFile(descriptor);
  if (file === undefined) {
    if (position === AT_CURSOR) return host_fd_read(descriptor, (view.$viewData + start) | 0, length);
    return host_fd_read_at(descriptor, (view.$viewData + start) | 0, length, position);
  }
  const bytes = file.$embeddedBytes;
  const from = $math("min", position === AT_CURSOR ? file.$embeddedCursor : position, bytes.length) | 0;
  const end = $math("min", from + length, bytes.length) | 0;
  if (position === AT_CURSOR) file.$embeddedCursor = end;
  return writeText(text_slice(bytes, from, end), view, start, length, ENCODING_LATIN1);
}

/** As `host_stat`. */
function statFile(file: string | i32, followsLink: boolean): number[] | i32 {
  let bytes: string | undefined;
  if (typeof file === "number") {
    const open = openEmbeddedFile(file);
    if (open === undefined) return host_stat(file, followsLink);
    bytes = open.$embeddedBytes;
  } else {
    const virtual = virtualPath(file);
    if (virtual === undefined) return host_stat(file, followsLink);
    bytes = embeddedBytes(virtual);
    if (bytes === undefined && typeof embeddedEntries(virtual) === "number") return ERRNO_NO_ENTRY;
  }
  const size = bytes === undefined ? 0 : bytes.length;
  const mode = bytes === undefined ? FORMAT_FOLDER | 0o555 : FORMAT_FILE | 0o444;
  return [0, mode, 1, 0, 0, 0, 4096, 0, size, $math("ceil", size / 512), 0, 0, 0, 0];
}

/** The format in its mode, or an error. */
function fileFormat(path: string, followsLink: boolean): i32 {
  const fields = statFile(path, followsLink);
  return typeof fields === "number" ? fields : fields[STAT_MODE] & FORMAT_MASK;
}

function accessFile(path: string, mode: i32): i32 {
  if (virtualPath(path) === undefined) return host_access(path, mode);
  const format = fileFormat(path, true);
  return format < 0 ? format : (mode & 2) !== 0 ? ERRNO_READ_ONLY : 0;
}

/** As `host_read_folder`. */
function readFolder(path: string): (string | i32)[] | i32 {
  const virtual = virtualPath(path);
  return virtual === undefined ? host_read_folder(path) : embeddedEntries(virtual);
}

/** Whether it is a module of the program or a folder of one. Their text is not there to be read. */
function isModulePath(virtual: string): boolean {
  const paths = (programFacts.modulePaths as string[] | undefined) ?? [];
  for (let i = 0; i < paths.length; i++) if (text_has_at(paths[i] + "/", virtual + "/", 0)) return true;
  return false;
}
