"""Why a file cannot be used, in words that can be translated."""

import errno

from outcrop.model.phrases import phrase

DAMAGED = phrase("it is damaged")
REASONS = {
    errno.EACCES: phrase("Permission denied"),
    errno.EPERM: phrase("Operation not permitted"),
    errno.ENOENT: phrase("No such file or directory"),
    errno.EEXIST: phrase("File exists"),
    errno.ENOTDIR: phrase("Not a directory"),
    errno.ENAMETOOLONG: phrase("File name too long"),
    errno.ENOSPC: phrase("No space left on device"),
    errno.EDQUOT: phrase("Disk quota exceeded"),
    errno.EROFS: phrase("Read-only file system"),
    errno.EIO: phrase("Input/output error"),
    errno.ESTALE: phrase("Stale file handle"),
    errno.EHOSTDOWN: phrase("Host is down"),
    errno.EAGAIN: phrase("locked by another program"),
}


def reason_of(error: OSError) -> str:
    return REASONS.get(error.errno or 0) or error.strerror or str(error)
