"""Structured logs: one JSON object a line in the data folder, and warnings on the terminal."""

import json
import logging
from datetime import UTC, datetime
from logging.handlers import RotatingFileHandler
from typing import Any

from outcrop.runtime.console import printable
from outcrop.settings import Settings

_logger = logging.getLogger("outcrop")
_logger.addHandler(logging.NullHandler())
_logger.propagate = False


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "event": getattr(record, "event", record.name),
            "message": record.getMessage(),
            **getattr(record, "fields", {}),
        }
        return json.dumps(entry, default=str)


class Terminal(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return printable(record.getMessage())


def start_logging(settings: Settings) -> None:
    path = settings.private_folder("logs") / "outcrop.jsonl"
    file = RotatingFileHandler(path, maxBytes=20_000_000, backupCount=5)
    file.setFormatter(JsonLines())
    terminal = logging.StreamHandler()
    terminal.setFormatter(Terminal())
    terminal.setLevel(logging.WARNING)
    logging.raiseExceptions = False  # a full disk is reported once, not for each line
    _logger.handlers = [file, terminal]
    _logger.setLevel(logging.INFO)


def log(event: str, message: str = "", level: int = logging.INFO, **fields: Any) -> None:
    _logger.log(level, message, extra={"event": event, "fields": fields})


def warn(event: str, message: str, **fields: Any) -> None:
    log(event, message, logging.WARNING, **fields)
