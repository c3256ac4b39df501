import gzip
import random

import pytest
from reading_support import (
    CONTAINERS,
    HEADER,
    ROWS,
    counted,
    csv_bytes,
    refusal,
    rows_of,
    saved,
    tarred,
    zipped,
)

from attackmap.core.errors import AttackmapError
from attackmap.io import limits

MANY = ROWS * 30
SEALED = ["gz", "zst", "bz2", "xz", "zip", "tgz", "parquet", "feather", "xlsx", "json"]


@pytest.mark.parametrize("container", SEALED)
def test_a_container_cut_anywhere_is_refused(tmp_path, container):
    whole = CONTAINERS[container](HEADER, MANY)
    for length in {len(whole) - 1, len(whole) - 4, *range(8, len(whole), len(whole) // 7)}:
        assert refusal(saved(tmp_path, whole[:length])).file == "input"


@pytest.mark.parametrize("container", ["csv", "quoted-bom", "jsonl", "zeek", "arff"])
def test_text_cut_anywhere_in_its_last_row_is_refused(tmp_path, container):
    whole = CONTAINERS[container](HEADER, [*MANY, ROWS[1]]).removesuffix(b"#close\tx\n").rstrip()
    for length in range(whole.rindex(b"\n") + 3, len(whole)):
        error = refusal(saved(tmp_path, whole[:length]))
        assert "cut off" in error.cause, whole[length - 60 : length]


def test_a_tar_file_cut_between_members_is_refused(tmp_path):
    whole = tarred({name: csv_bytes(HEADER, ROWS) for name in ("a.csv", "b.csv")})
    assert "cut off" in refusal(saved(tmp_path, whole[:1024])).cause


@pytest.mark.parametrize("line", [b"1,2,3", b"1,2,3,4,5,6,7", b"1,2,3,\0" + bytes(40) + b",benign"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_damaged_line_is_named(tmp_path, monkeypatch, line, pack):
    monkeypatch.setattr("attackmap.io.part.BATCH_BYTES", 256)
    text = csv_bytes(HEADER, MANY * 2) + line + b"\n" + csv_bytes(None, ROWS)
    assert refusal(saved(tmp_path, pack(text))).line == 242


def test_joined_tables_whose_columns_differ_in_order_are_refused(tmp_path):
    text = csv_bytes(HEADER, ROWS) + csv_bytes(HEADER[::-1], [ROWS[0][::-1]])
    assert "second header" in refusal(saved(tmp_path, text)).cause


def test_a_short_and_a_long_line_do_not_cancel_out(tmp_path):
    assert refusal(saved(tmp_path, csv_bytes(HEADER, MANY) + b"1,2,3,dos\n1,2,3,4,5,dos\n")).line == 122


@pytest.mark.parametrize(
    ("content", "word"),
    [
        (b"", "empty"),
        (b"\n,,\n", "empty"),
        (b"a,label\n", "no rows"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:0\n", "LFS"),
        (b"\xd4\xc3\xb2\xa1\x02\x00\x04\x00" + bytes(16), "packet capture"),
        (b"\n\r\r\n\x1c\x00\x00\x00", "packet capture"),
        (random.Random(0).randbytes(2000), "binary"),
        ("a,label\n1,dos\n".encode("utf-16"), "UTF-8"),
        (b"<!DOCTYPE html>\n<html>", "web page"),
        (b"a,b\n1,2\n1,2\n", "label_column="),
        (zipped({"README.md": "hello"}), "no data files"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_dataset_is_named_for_what_it_is(tmp_path, content, word):
    assert word in str(refusal(saved(tmp_path, content)))


def test_too_many_labels_and_columns(tmp_path):
    labels = "label\n" + "".join(f"x{n}\n" for n in range(limits.MOST_LABELS + 1))
    assert "limit for labels" in refusal(saved(tmp_path, labels)).cause
    columns = ",".join(f"c{n}" for n in range(limits.MOST_COLUMNS + 1))
    assert "columns, past the limit" in refusal(saved(tmp_path, f"{columns}\n")).cause


@pytest.mark.parametrize("before", [0, 20_000])
def test_too_long_a_line(tmp_path, before):
    text = b"a,label\n" + b"1,some long label\n" * before + b"x" * (limits.LONGEST_LINE + 1) + b",dos\n"
    error = refusal(saved(tmp_path, text))
    assert ("longer than the limit" in error.cause, error.line) == (True, before + 2)


@pytest.mark.parametrize("pack", [gzip.compress, lambda text: zipped({"a.csv": text})])
def test_too_great_an_expansion(tmp_path, monkeypatch, pack):
    monkeypatch.setattr(limits, "FREE_EXPANSION", 1 << 20)
    assert "expands" in refusal(saved(tmp_path, pack(b"a,label\n" + b"1,dos\n" * 500_000))).cause


def test_too_deep_an_archive(tmp_path):
    data = csv_bytes(HEADER, ROWS)
    for _ in range(limits.DEEPEST_ARCHIVE):
        data = zipped({"inner": data})
    assert counted(saved(tmp_path, data))[0].rows == 4
    assert "limit" in refusal(saved(tmp_path, zipped({"inner": data}))).cause


def mutated(data, dice):
    data = bytearray(data)
    for _ in range(dice.randint(1, 4)):
        at = dice.randrange(len(data))
        noise = dice.choice(
            [b'"', b"'", b",", b"\n", b"\r", b"\t", b"\0", b"\xff", b"#", b"{", b"\\", b"", dice.randbytes(2)]
        )
        data[at : at + dice.choice([0, 1, 1, 9])] = noise
    return bytes(data)


@pytest.mark.parametrize("container", ["csv", "quoted-bom", "pipes-cr", "gz", "zip", "jsonl", "zeek", "arff"])
def test_a_mutated_file_is_read_the_same_in_every_pass_or_refused(tmp_path, container):
    dice, whole = random.Random(container), CONTAINERS[container](HEADER, ROWS * 3)
    for _ in range(25):
        path = saved(tmp_path, mutated(whole, dice))
        try:
            table, counts = counted(path)
        except AttackmapError as error:
            assert error.file, error
            continue
        assert table.counts or len(rows_of(path)) == sum(counts.values())


@pytest.mark.parametrize("line", [b"\n", b"\r\n", b",\n", b"# note\n"])
def test_too_many_lines_without_data(tmp_path, monkeypatch, line):
    monkeypatch.setattr(limits, "MOST_SKIPPED", 100)
    assert "past the limit" in refusal(saved(tmp_path, b"a,label\n1,dos\n" + line * 101)).cause
    assert counted(saved(tmp_path, b"a,label\n" + (b"1,dos\n" + line) * 200))[1] == {"dos": 200}
