"""The English words for each code of a problem or notice: its cause, and its remedy."""

_SPLIT = "Split the file, or raise `limits.{}`."
_RETRY = "then run `outcrop retry`."
_REPAIR = f"Repair or update it, {_RETRY}"
_RERUN = "The chain has changed. Rerunning {enrichers} on {documents:,} documents takes"
_MEANWHILE = "The old results are served meanwhile."
_SIDECAR = "Until then its document is restricted."

WORDING: dict[str, tuple[str, str]] = {
    # Words that a plugin or a library chose.
    "stated": ("{cause}", "{remedy}"),
    # A file cannot be read.
    "image_damaged": ("The image is damaged or cut short.", "Copy or scan it again."),
    "pdf_damaged": ("The PDF is damaged or cut short.", "Copy or export it again."),
    "page_damaged": ("The page is damaged.", "Copy or export the PDF again."),
    "file_damaged": (
        "The file is damaged, cut short, or not what its name says.",
        "Copy or save it again.",
    ),
    "pdf_encrypted": (
        "The PDF is encrypted and needs a password.",
        "Enter it on the Status page, add it to `passwords` in outcrop.toml, "
        "or save the file without one.",
    ),
    "file_encrypted": ("The file is encrypted and needs a password.", "Save it without one."),
    "no_reader": ("No reader takes this kind of file.", "Save it as PDF."),
    "unknown_format": (
        "Outcrop cannot read this kind of file ({kind}).",
        "Save it as PDF, or add a reader plugin.",
    ),
    "outcrop_store": (
        "It is a store or backup of Outcrop, with accounts and restricted text.",
        "Move it out of the watched folder.",
    ),
    "logs_damaged": (
        "The boreholes in this {kind} file cannot be read ({reason}). Its text is searchable.",
        "Export it again from the program that made it.",
    ),
    "log_lines_damaged": (
        "Line {lines} of this {kind} file is damaged, and is left out of its boreholes.",
        "Mend it, or export the file again.",
    ),
    "georeference_damaged": (
        "The position in its {name} cannot be used: {reason}. The rest is read.",
        "Export it again from a GIS, or correct the document's place.",
    ),
    "pixels_unreadable": (
        "The pixels of this GeoTIFF make no picture, so only its position is read.",
        "Export it as an image with 8 bits a colour.",
    ),
    "attachment": ("Attachment {name}: {problem.cause}", "{problem.remedy}"),
    # A file is past a limit.
    "too_many_megabytes": (
        "It has {size:,.1f} MB, and the limit is {limit:,g}.",
        _SPLIT.format("file_megabytes"),
    ),
    "unpacks_too_large": (
        "It unpacks to {size:,.0f} MB, and the limit is {limit:,g}.",
        _SPLIT.format("file_megabytes"),
    ),
    "part_too_large": (
        "A part of it unpacks past the limit.",
        "Split it, or raise `limits.file_megabytes`.",
    ),
    "too_many_pages": (
        "It has {size:,} pages, and the limit is {limit:,g}.",
        _SPLIT.format("pages"),
    ),
    "too_many_pixels": (
        "The page has {size:,.0f} megapixels, and the limit is {limit:,g}.",
        _SPLIT.format("page_megapixels"),
    ),
    "nested_too_deep": (
        "Files are nested {size} deep in it, and the limit is {limit:,g}.",
        _SPLIT.format("nesting"),
    ),
    "too_many_attachments": (
        "It holds too many files, and the limit is {limit:,g}.",
        _SPLIT.format("attachments"),
    ),
    # A step failed.
    "reader_time": (
        "Opening the file ran past the time limit of {seconds:g} s.",
        f"Raise `limits.step_seconds`, {_RETRY}",
    ),
    "enricher_time": (
        "The enricher {enricher} ran past the time limit of {seconds:g} s.",
        f"Raise `limits.step_seconds`, {_RETRY}",
    ),
    "reader_memory": (
        "Opening the file ran past the memory limit of {megabytes} MB.",
        f"Raise `limits.worker_megabytes`, {_RETRY}",
    ),
    "enricher_memory": (
        "The enricher {enricher} ran past the memory limit of {megabytes} MB.",
        f"Raise `limits.worker_megabytes`, {_RETRY}",
    ),
    "reader_crash": (
        "Opening the file crashed its worker.",
        f"Check that the file opens elsewhere, {_RETRY}",
    ),
    "enricher_crash": (
        "The enricher {enricher} crashed its worker.",
        f"Check that the file opens elsewhere, {_RETRY}",
    ),
    "reader_raised": ("The reader raised {error}.", _REPAIR),
    "enricher_raised": ("The enricher {enricher} raised {error}.", _REPAIR),
    "enricher_returned": ("The enricher {enricher} returned {error}.", _REPAIR),
    "row_refused": (
        "The index refused a value ({reason}), so only its words are searchable.",
        f"Repair the plugin that made it, {_RETRY}",
    ),
    # Why a file waits.
    "settling": ("still being written", ""),
    "unhashed": ("not yet looked at", ""),
    "empty": (
        "empty",
        "Copy or scan it again, or delete it. It is read as soon as it has content.",
    ),
    "inaccessible": (
        "cannot be read: {reason}",
        "Close it in other programs, or let Outcrop's user read it. Outcrop keeps trying.",
    ),
    # What is said of an upload.
    "upload_litter": ("It is a hidden, temporary or system file, and those are not read.", ""),
    "upload_empty": ("The file is empty.", "Copy or scan it again, and upload it then."),
    "upload_store": (
        "It is a store or backup of Outcrop, with accounts and restricted text.",
        "Keep it out of the watched folder.",
    ),
    "upload_failed": (
        "It cannot be saved in the folder ({reason}).",
        "Check its name, and the folder's permissions and free space.",
    ),
    "upload_barred": (
        "{folder} is a link or one of Outcrop's own folders, and those are not read.",
        "Upload into a folder of another name, or ask an admin.",
    ),
    "upload_name_taken": (
        "Another {path} is there already, and under a new name it would belong to no document.",
        "Upload it together with its document, or correct the document on its page.",
    ),
    "upload_known": ("It was in the folder already, so it was not saved again.", ""),
    "upload_renamed": ("Another file had its name, so it was saved as {path}.", ""),
    "upload_replacing": ("It has replaced {path}.", ""),
    # Sidecars.
    "sidecar_unreadable": (
        "The sidecar {path} is not used. {problem.cause}",
        f"{{problem.remedy}} {_SIDECAR}",
    ),
    "sidecar_too_large": (
        "{path} has over {limit:g} MB, which is too much for a sidecar.",
        f"Shorten it. {_SIDECAR}",
    ),
    "sidecar_is_link": (
        "{path} is a link, and links are not read.",
        f"Put the file itself there. {_SIDECAR}",
    ),
    "sidecar_not_understood": (
        "{path} speaks of access, but is no record that Outcrop understands.",
        f"Write it as the manual for archivists shows. {_SIDECAR}",
    ),
    "sidecar_many_records": (
        "{path} holds {count} records, and a sidecar holds one.",
        "Remove the others. Until then all their restrictions hold.",
    ),
    # A service or disk is away.
    "engine_away": ("OpenSearch is not available ({reason}).", "If this lasts, check {log}."),
    "cluster_away": (
        "OpenSearch is not available ({reason}).",
        "If this lasts, check the cluster in `opensearch_url`.",
    ),
    "engine_full": (
        "OpenSearch takes no rows just now ({status}: {reason}).",
        "If this lasts, check that its disk has 2 GB free.",
    ),
    "engine_stale": ("OpenSearch cannot refresh an index.", "Check its log."),
    "service_down": ("The bundled {name} does not start.", "See {log}."),
    "tika_away": (
        "Tika is not available ({reason}).",
        "If this lasts, check the server in `tika_url`.",
    ),
    "scheduler_away": (
        "The Dask scheduler is not available ({reason}).",
        "Check `dask.scheduler`.",
    ),
    "no_workers": ("The Dask cluster has no workers.", "Run `outcrop worker {address}`."),
    "task_failed": ("A task failed on the cluster ({reason}).", "See the workers' logs."),
    "worker_lacks_folder": (
        "A worker lacks {folder}.",
        "Mount the folder there, at the same path.",
    ),
    "on_worker": ("On a worker: {problem.cause}", "{problem.remedy}"),
    "share_trouble": (
        "A file cannot be read or written just now ({reason}).",
        "Check the disk and the share.",
    ),
    "disk_trouble": ("The data folder cannot be written ({reason}).", "Free some disk space."),
    # Notices.
    "keeps_trying": ("{problem.cause}", "{problem.remedy} Outcrop keeps trying."),
    "folder_unreadable": (
        "Cannot read {folder} ({reason}). Nothing was removed.",
        "Mount it or mend its permissions; if it is gone for good, run `outcrop purge --missing`.",
    ),
    "folder_unmounted": (
        "All files of {folder} are gone, as if it were unmounted. Nothing was removed.",
        "Mount it; if it is gone for good, run `outcrop purge --missing`.",
    ),
    "folder_renamed": (
        "{old} is now {new}, and is still {rule}.",
        "`outcrop access folder` changes that.",
    ),
    "settings_changed": (
        "These settings have changed in outcrop.toml: {names}.",
        "They take effect when Outcrop is started again.",
    ),
    "settings_unreadable": (
        "{problem.cause}",
        "{problem.remedy} Outcrop goes on with the settings that it started with.",
    ),
    "rerun": (f"{_RERUN} about {{seconds:duration}}.", _MEANWHILE),
    "rerun_untimed": (f"{_RERUN} a time not yet measured.", _MEANWHILE),
    "rerun_held": (
        f"{_RERUN} about {{seconds:duration}}.",
        f"{_MEANWHILE} Start it with `outcrop rerun` or on the status page.",
    ),
    "closed_by_upgrade": (
        "The upgrade closed {count:,} documents that were more open than anyone had chosen.",
        "`outcrop access log` lists them, and the changelog says how to open them again.",
    ),
    # A transcript beside a scan is not used.
    "transcript_damaged": (
        "The transcript {name} is damaged or cut short, so the scan was read by OCR.",
        "Copy or export it again, or remove it.",
    ),
    "transcript_pages": (
        "The transcript {name} and its scan differ in pages ({theirs:,} and {ours:,}), so OCR read it.",
        "Export one transcript of all the scan's pages, or remove it.",
    ),
    "transcript_unreadable": (
        "The transcript {name} cannot be read ({reason}), so the scan was read by OCR.",
        "Check its permissions and `limits.file_megabytes`, or remove it.",
    ),
}
