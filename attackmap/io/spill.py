"""Frames that may outgrow memory. They spill to a file that no ending of the process leaves behind."""

import io
import os
import tempfile
import threading
from collections import defaultdict
from collections.abc import Iterator
from typing import IO

import polars as pl

from attackmap.core.errors import AttackmapError

HELD_BYTES = 160 << 20


class SpillList:
    """With `on_disk`, not even the first frames stay in memory. Several threads may read at once."""

    def __init__(self, on_disk: bool = False):
        self._room = 0 if on_disk else HELD_BYTES
        self._frames: list[pl.DataFrame | tuple[int, int]] = []
        self._file: IO[bytes] | None = None
        self._lock = threading.Lock()

    def put(self, frame: pl.DataFrame) -> int:
        """The number by which `get` finds it."""
        self._room -= int(frame.estimated_size())
        self._frames.append(frame if self._room > 0 else self._stored(frame))
        # By now the first frames save little time, and the rest of the work needs their room.
        if self._room < -HELD_BYTES // 2 and isinstance(self._frames[0], pl.DataFrame):
            self._frames = [
                self._stored(one) if isinstance(one, pl.DataFrame) else one for one in self._frames
            ]
        return len(self._frames) - 1

    def get(self, number: int, columns: list[str] | None = None) -> pl.DataFrame:
        held = self._frames[number]
        if isinstance(held, pl.DataFrame):
            return held[columns] if columns else held
        assert self._file
        with self._lock:
            self._file.seek(held[0])
            content = self._file.read(held[1])
        return pl.read_ipc_stream(io.BytesIO(content), columns=columns)

    def __iter__(self) -> Iterator[pl.DataFrame]:
        return map(self.get, range(len(self._frames)))

    def pieces(self, name: str) -> Iterator[pl.Series]:
        """One column of each frame."""
        return (self.get(number, [name]).to_series() for number in range(len(self._frames)))

    def close(self) -> None:
        self._frames.clear()
        if self._file:
            self._file.close()

    def _stored(self, frame: pl.DataFrame) -> tuple[int, int]:
        content = frame.rechunk().write_ipc_stream(None, compression="lz4").getbuffer()
        try:
            # Unbuffered, so that a full disk shows here and not when the file is closed.
            self._file = file = self._file or tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
            place = file.seek(0, os.SEEK_END), len(content)
            while content:
                content = content[file.write(content) :]
        except OSError as error:
            raise AttackmapError(
                f"The temporary file for this many rows cannot be written: {error.strerror}.",
                fix="Set TMPDIR to a folder that has room.",
            ) from error
        return place


HELD_ROWS = 3_000_000
BUCKETS = 64


class SpillBuckets:
    """Lines with a hash in `key` and a count in `rows`. They come back in buckets, equal keys together.

    Lines that differ only in their counts may come back as one.
    """

    def __init__(self, schema: pl.Schema):
        self._empty = schema.to_frame()
        self._held: list[pl.DataFrame] = []
        self._held_rows = 0
        self._spilled = SpillList(on_disk=True)
        self._pieces: dict[int, list[int]] = defaultdict(list)
        self.spilled = False

    def add(self, frame: pl.DataFrame) -> None:
        self._held.append(frame)
        self._held_rows += frame.height
        if self._held_rows > HELD_ROWS:
            self._spill()

    def buckets(self, split: bool = False) -> Iterator[pl.DataFrame]:
        """All rows at once while they fit in memory. With `split`, the same buckets as any other spill's."""
        if not split and not self.spilled:
            yield pl.concat([self._empty, *self._held], rechunk=True)
            return
        self._spill()
        for bucket in range(BUCKETS):
            yield pl.concat([self._empty, *map(self._spilled.get, self._pieces[bucket])], rechunk=True)

    def close(self) -> None:
        self._spilled.close()

    def _spill(self) -> None:
        rows = pl.concat([self._empty, *self._held], rechunk=True)
        self._held, self._held_rows, self.spilled = [], 0, True
        parts = rows.with_columns(bucket=pl.col("key") % BUCKETS).partition_by(
            "bucket", as_dict=True, include_key=False
        )
        for (bucket,), part in parts.items():
            # A flood repeats one key millions of times, and its bucket would outgrow memory.
            if part.height > 2 * rows.height / BUCKETS:
                part = part.group_by(pl.exclude("rows")).agg(pl.col("rows").sum()).select(rows.columns)
            self._pieces[bucket].append(self._spilled.put(part))
