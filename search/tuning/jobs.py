"""Changes of the index that an admin starts from a page. They run one at a time, behind it."""

import threading
import traceback
from dataclasses import dataclass, field

from ingest.indexing.switching import Switchboard
from outcrop.errors import BadInput, OutcropError
from outcrop.model.phrases import phrase
from outcrop.runtime.logs import warn

ACTIONS = ("apply", "rebuild", "rollback", "discard")


@dataclass
class Job:
    action: str
    shown: str
    """The fingerprint of the plan that stood beside the button."""
    documents_left: int | None = None
    error: OutcropError | None = None
    ended: threading.Event = field(default_factory=threading.Event)

    def run(self, switchboard: Switchboard) -> None:
        try:
            self._do(switchboard)
        except OutcropError as error:
            warn("index_job_refused", str(error))
            self.error = error
        except Exception as error:
            warn("index_job_failed", repr(error), trace=traceback.format_exc())
            self.error = OutcropError(
                phrase(t"It failed with {error!r}."),
                phrase("`logs/outcrop.jsonl` in the data folder has more."),
            )
        finally:
            self.ended.set()

    def _do(self, switchboard: Switchboard) -> None:
        match self.action:
            case "apply":
                plan = switchboard.plan()
                plan.check(self.shown)
                switchboard.apply(plan, progress=self._note_progress)
            case "rebuild":
                switchboard.rebuild(self._note_progress)
            case "rollback":
                switchboard.rollback(self._note_progress, self.shown)
            case "discard":
                switchboard.discard()

    def _note_progress(self, documents_left: int) -> None:
        self.documents_left = documents_left


class Jobs:
    def __init__(self) -> None:
        self._latest: Job | None = None
        self._lock = threading.Lock()

    @property
    def running(self) -> Job | None:
        job = self._latest
        return job if job and not job.ended.is_set() else None

    def start(self, switchboard: Switchboard, action: str, shown: str) -> Job:
        with self._lock:
            if running := self.running:
                if (running.action, running.shown) == (action, shown):
                    return running
                raise BadInput(
                    phrase(
                        "Another change of the index is under way, so this one was not started."
                    ),
                    phrase("Try again when it has ended."),
                )
            job = self._latest = Job(action, shown)
        threading.Thread(target=job.run, args=[switchboard], daemon=True).start()
        return job

    def take_ended(self) -> Job | None:
        """The job that has ended since this was last asked, so that its outcome is told once."""
        with self._lock:
            if self.running:
                return None
            job, self._latest = self._latest, None
        return job
