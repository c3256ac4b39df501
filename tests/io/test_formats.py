import io
import json

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from reading_support import CONTAINERS, COUNTS, HEADER, ROWS, counted, refusal, rows_of, saved

import attackmap
from attackmap.core.errors import AttackmapError
from attackmap.io.formats import open_one, open_parts, read_grids
from attackmap.io.part import read_columns

EXPECTED = [tuple(row) for row in ROWS]


def read_grid(path):
    with open_one(path) as source:
        return next(read_grids(source))[1]


def canonical(target):
    return [(*row[:2], *row[3:], row[2]) for row in rows_of(target, ["time", "source", "label"])]


@pytest.mark.parametrize("container", CONTAINERS)
def test_every_container_gives_the_same_rows_whatever_its_name(tmp_path, container):
    path = saved(tmp_path, CONTAINERS[container](HEADER, ROWS))
    assert canonical(path) == EXPECTED
    table, counts = counted(path)
    assert (counts, table.skipped, table.notes) == (COUNTS, {}, [])


@pytest.mark.parametrize(
    "convert",
    [
        lambda frame: frame,
        lambda frame: frame.astype({"label": "category", "service": object}),
        lambda frame: frame.set_index("ts"),
        lambda frame: frame.convert_dtypes(),
        pl.from_pandas,
        lambda frame: pl.from_pandas(frame).lazy(),
        pa.Table.from_pandas,
        lambda frame: frame.to_dict("list"),
        lambda frame: io.StringIO(frame.to_csv()),
    ],
)
def test_frames_give_the_same_rows(convert):
    rows = canonical(convert(pd.DataFrame(ROWS, columns=HEADER)))
    assert [tuple(None if cell != cell else cell for cell in row) for row in rows] == EXPECTED


def test_a_frame_loses_the_empty_rows_and_headers_that_pandas_kept():
    frame = pd.read_csv(io.StringIO("bytes,label\n1,benign\n,\nbytes,label\n2,\n"))
    table, counts = counted(frame)
    assert (counts, table.skipped) == ({"benign": 1, "": 1}, {"empty row": 1, "repeated header": 1})


def test_pandas_columns_may_repeat_and_mix_types():
    frame = pd.DataFrame([[1, "x", "benign"], [2, 3, "dos"]], columns=["a", "a", "label"])
    assert rows_of(frame) == [("benign", 1.0, "x"), ("dos", 2.0, "3")]


def test_typed_columns_of_any_kind_are_read_by_their_values():
    frame = pd.DataFrame({"duration": pd.to_timedelta([1.5], "s"), "raw": [b"\xff"], "label": [b"smurf."]})
    assert rows_of(frame) == [("smurf.", 1.5, "\ufffd")]
    frame = pl.DataFrame({"port": pl.Series(["80"], dtype=pl.Categorical), "ids": [[7]], "label": ["dos"]})
    assert rows_of(frame) == [("dos", 80, 7)]


def test_a_series_is_a_list_of_labels():
    labels = ["benign", "dos", "dos"]
    assert counted(pd.Series(labels))[1] == counted(pl.Series(labels))[1] == {"dos": 2, "benign": 1}


def test_the_row_numbers_of_a_shuffled_frame_are_no_column(tmp_path):
    pd.DataFrame(ROWS, columns=HEADER, index=[3, 0, 2, 1]).to_parquet(tmp_path / "a")
    assert counted(tmp_path / "a")[0].columns == HEADER


def test_something_that_is_no_table_is_refused():
    assert "not a table" in refusal(3.5).cause


def test_json_keys_are_found_on_any_line_and_at_any_depth(tmp_path, monkeypatch):
    monkeypatch.setattr("attackmap.io.part.BATCH_BYTES", 64)
    lines = [{"src_ip": "10.0.0.1", "flow": {"bytes_toserver": 1, "bytes_toclient": 2}}] * 600
    lines.append({"flow": None, "tags": ["a", "b"], "label": "dos", "rate": float("inf")})
    path = saved(tmp_path, "\n\n".join(map(json.dumps, lines)))
    rows = rows_of(path, ["label", "bytes"], ["rate"])
    assert rows == [("", 3.0, None)] * 600 + [("dos", None, "Infinity")]


def test_json_below_a_comment_is_not_taken_for_csv(tmp_path):
    assert "JSON" in refusal(saved(tmp_path, b"// saved today\n" + CONTAINERS["jsonl"](HEADER, ROWS))).cause


def test_zeek_logs_joined_end_to_end_are_one_table_only_if_their_fields_agree(tmp_path):
    log = CONTAINERS["zeek"](HEADER, ROWS)
    assert counted(saved(tmp_path, log * 2))[0].rows == 8
    other = CONTAINERS["zeek"](HEADER[::-1], [row[::-1] for row in ROWS])
    assert refusal(saved(tmp_path, log + other)).line == 11


def test_zeek_quotes_nothing_and_declares_its_numbers(tmp_path):
    log = "#separator \\x09\n#open\tx\n#fields\turi\tduration\tlabel\n"
    log += '#types\tstring\tinterval\tstring\n"/a\t-\tdos\n'
    assert rows_of(saved(tmp_path, log)) == [("dos", '"/a', None)]
    assert "#close" in counted(saved(tmp_path, log))[0].notes[0]


@pytest.mark.parametrize(("declared", "separator"), [("|", "|"), (r"\x3b", ";"), ("||", "||")])
def test_zeek_declares_its_separator(tmp_path, declared, separator):
    log = CONTAINERS["zeek"](HEADER, ROWS).decode().replace(r"\x09", declared).replace("\t", separator)
    assert canonical(saved(tmp_path, log)) == EXPECTED


ARFF = """@relation r
@attribute 'a b' numeric % bytes
@attribute note string
@attribute class{x,'y, z'}
@data
"""


# The values are those that Weka 3.6.14 loads.
@pytest.mark.parametrize(
    ("line", "row"),
    [
        ("?,?,x", ("x", None, None)),
        ("2 , n , 'y, z'", ("y, z", 2, "n")),
        ("2 n\tx", ("x", 2, "n")),
        ("""2,"it's",'y, z'""", ("y, z", 2, "it's")),
        (r"""2,'a\'b\t"c"\n\\',x""", ("x", 2, 'a\'b\t"c"\n\\')),
        ("2,'5%',x % it's, a comment", ("x", 2, "5%")),
        ("2,n,x,{0.5}", ("x", 2, "n")),
        ("{1 n}", ("x", 0, "n")),
        ('{0 2, 1 n, 2 "y, z"}, {3}', ("y, z", 2, "n")),
    ],
)
def test_arff_rows_are_read_as_weka_reads_them(tmp_path, line, row):
    assert rows_of(saved(tmp_path, f"{ARFF}1,m,x\n{line}\n")) == [("x", 1, "m"), row]


@pytest.mark.parametrize("line", ["2,'n,x", "2,'n'", "2,n", "{0 2, 1", "{3 x}", "{a 2}"])
def test_a_damaged_arff_row_is_named(tmp_path, line):
    assert refusal(saved(tmp_path, f"{ARFF}1,m,x\n{line}\n1,m,x\n")).line == 7


def test_an_arff_attribute_that_holds_a_table_is_refused(tmp_path):
    assert refusal(saved(tmp_path, ARFF.replace("string", "relational"))).line == 3


def test_a_workbook_gives_its_labelled_sheets(tmp_path):
    with pd.ExcelWriter(tmp_path / "a.xlsx", engine="xlsxwriter") as workbook:
        pd.DataFrame({"About": ["Lab capture"]}).to_excel(workbook, sheet_name="notes", index=False)
        pd.DataFrame(ROWS, columns=HEADER).to_excel(workbook, sheet_name="flows", index=False, startrow=2)
    table, counts = counted(tmp_path / "a.xlsx")
    assert (table.inputs, counts) == (["a.xlsx/flows"], COUNTS)


@pytest.mark.parametrize("container", ["csv", "semicolons-crlf", "gz", "xlsx", "parquet"])
def test_a_grid_is_the_table_as_it_lies(tmp_path, container):
    grid = [["x", "0", "1"], ["a", "5", "6"]]
    assert read_grid(saved(tmp_path, CONTAINERS[container](grid[0], grid[1:]))) == grid


def test_a_grid_can_keep_each_row_at_its_line(tmp_path):
    path = saved(tmp_path, 'Title\n\na,b\n"x\ny",1\n2,3\n')
    assert read_grid(path) == [["Title"], [""], ["a", "b"], ["x\ny", "1"], [], ["2", "3"]]


def test_a_part_gives_columns_in_the_order_asked(tmp_path):
    with open_parts(saved(tmp_path, "a;B c\n1,5;x\n")) as (part,):
        assert next(read_columns([part], [part.find("b_c"), "a"], numbers=["a"])).rows() == [("x", 1.5)]


def test_rows_may_lie_inside_an_object(tmp_path):
    rows = '[{"label": "benign"}, {"label": "DoS"}, {"label": "DoS"}]'
    assert counted(saved(tmp_path, f'{{"made": "today", "flows": {rows}}}'))[1] == {"benign": 1, "DoS": 2}
    assert "train and test" in refusal(saved(tmp_path, f'{{"train": {rows}, "test": {rows}}}')).cause


def test_tabs_are_not_called_csv(tmp_path):
    assert counted(saved(tmp_path, "bytes\tlabel\n1\tDoS\n"))[0].read_as()[0] == "TSV"


def test_nfdumps_output_for_the_screen_is_named(tmp_path):
    text = (
        "Date first seen          Duration Proto      Src IP Addr:Port          Dst IP Addr:Port   Bytes\n"
        "2024-01-02 03:04:05.678     0.000 TCP         10.0.0.1:1000  ->        10.0.0.2:80          60\n"
    )
    assert "nfdump -o csv" in refusal(saved(tmp_path, text)).fix


@pytest.mark.parametrize("rows_a_file", [3, 5000])
def test_joined_files_and_their_folder_give_the_same_rows(tmp_path, rows_a_file):
    header, files = "bytes,packets,label\n", 30_000 // rows_a_file
    body = "".join(f"{n},{n % 7},{'DoS' if n % 3 == 0 else 'benign'}\n" for n in range(rows_a_file))
    (tmp_path / "joined.csv").write_text((header + body) * files)
    joined = attackmap.audit(tmp_path / "joined.csv")
    assert [(one.reason, one.rows) for one in joined.skipped] == [("repeated header", files - 1)]
    assert (joined.rows, joined.hygiene.duplicate_rows) == (30_000, 30_000 - rows_a_file)
    (tmp_path / "parts").mkdir()
    for number in range(6):
        (tmp_path / f"parts/{number}.csv").write_text(header + body)
    assert attackmap.audit(tmp_path / "parts").rows == 6 * rows_a_file
    (tmp_path / "parts/3.csv").write_text(header + body + "1,2,3,benign\n")
    with pytest.raises(AttackmapError, match=rf"3.csv.*{rows_a_file + 2}"):
        attackmap.audit(tmp_path / "parts")


def test_a_workbooks_numbers_keep_all_their_digits(tmp_path):
    numbers = [1.25e-12, 0.123456789012345, 80, 1500822309.25]
    pd.DataFrame({"gap": numbers, "flag": True, "id": "007"}).to_excel(tmp_path / "a.xlsx", index=False)
    rows = read_grid(tmp_path / "a.xlsx")[1:]
    assert [float(row[0]) for row in rows] == numbers
    assert rows[2] == ["80", "true", "007"]
