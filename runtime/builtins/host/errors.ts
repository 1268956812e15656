// The errors of system calls, with the codes and messages that Node gives them.

const ERRNO_NO_ENTRY = -2;
const ERRNO_BAD_DESCRIPTOR = -9;
const ERRNO_EXISTS = -17;
const ERRNO_NOT_FOLDER = -20;
const ERRNO_IS_FOLDER = -21;
const ERRNO_INVALID = -22;
const ERRNO_READ_ONLY = -30;
const ERRNO_LOOP = -40;

/** Each line has a number, a code and a description. */
const SYSTEM_ERRORS =
  "\n1 EPERM: operation not permitted\n2 ENOENT: no such file or directory\n3 ESRCH: no such process" +
  "\n4 EINTR: interrupted system call\n5 EIO: i/o error\n6 ENXIO: no such device or address" +
  "\n7 E2BIG: argument list too long\n9 EBADF: bad file descriptor\n11 EAGAIN: resource temporarily unavailable" +
  "\n12 ENOMEM: not enough memory\n13 EACCES: permission denied\n14 EFAULT: bad address in system call argument" +
  "\n16 EBUSY: resource busy or locked\n17 EEXIST: file already exists\n18 EXDEV: cross-device link not permitted" +
  "\n19 ENODEV: no such device\n20 ENOTDIR: not a directory\n21 EISDIR: illegal operation on a directory" +
  "\n22 EINVAL: invalid argument\n23 ENFILE: file table overflow\n24 EMFILE: too many open files" +
  "\n25 ENOTTY: inappropriate ioctl for device\n26 ETXTBSY: text file is busy\n27 EFBIG: file too large" +
  "\n28 ENOSPC: no space left on device\n29 ESPIPE: invalid seek\n30 EROFS: read-only file system" +
  "\n31 EMLINK: too many links\n32 EPIPE: broken pipe\n34 ERANGE: result too large\n36 ENAMETOOLONG: name too long" +
  "\n38 ENOSYS: function not implemented\n39 ENOTEMPTY: directory not empty" +
  "\n40 ELOOP: too many symbolic links encountered\n75 EOVERFLOW: value too large for defined data type" +
  "\n84 EILSEQ: illegal byte sequence\n95 ENOTSUP: operation not supported on socket" +
  "\n104 ECONNRESET: connection reset by peer\n110 ETIMEDOUT: connection timed out\n";

/** As in `ENOENT: no such file or directory`. */
function systemErrorText(errno: i32): string {
  const label = `\n${-errno} `;
  const start = text_index_of(SYSTEM_ERRORS, label, 0);
  if (start < 0) return `Unknown system error ${errno}: Unknown system error ${errno}`;
  return text_slice(SYSTEM_ERRORS, start + label.length, text_index_of(SYSTEM_ERRORS, "\n", start + 1));
}

function systemErrorCode(errno: i32): string {
  const text = systemErrorText(errno);
  return text_slice(text, 0, text_index_of(text, ":", 0));
}

function withSystemFields(error: JsObject, errno: i32, syscall: string): JsObject {
  object_append(error, "errno", errno, PLAIN);
  object_append(error, "code", systemErrorCode(errno), PLAIN);
  object_append(error, "syscall", syscall, PLAIN);
  return error;
}

function makeSystemError(errno: i32, syscall: string, path?: string, dest?: string): JsObject {
  const paths = (path === undefined ? "" : ` '${path}'`) + (dest === undefined ? "" : ` -> '${dest}'`);
  const error = withSystemFields(makeError(`${systemErrorText(errno)}, ${syscall}${paths}`), errno, syscall);
  if (path !== undefined) object_append(error, "path", path, PLAIN);
  if (dest !== undefined) object_append(error, "dest", dest, PLAIN);
  return error;
}

/** Passes on the result of a host call, unless it is an error. */
function checkStatus(status: i32, syscall: string, path?: string, dest?: string): i32 {
  if (status < 0) throw makeSystemError(status, syscall, path, dest);
  return status;
}

function throwUnavailable(feature: string): never {
  const message = `The feature ${feature} is unavailable in a program compiled by aotc`;
  throw makeCodedTypeError("ERR_FEATURE_UNAVAILABLE_ON_PLATFORM", message);
}
