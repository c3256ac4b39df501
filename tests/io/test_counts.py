import pandas as pd
import polars as pl
import pytest
from reading_support import counted, refusal, saved

COUNTS = {"benign": 12000, "dos": 7}


@pytest.mark.parametrize(
    "text",
    [
        'Label,Count\nbenign,"12,000"\ndos,7\nTotal,"12,007"\n',
        "Class;Number of flows;Share (%)\nbenign;12.000;99,9\ndos;7;0,1\nscan;0;0\n",
        "count,label\n12000.0,benign\n7,dos\n",
        "benign,12000\ndos,7\n",
        "what,rows\nbenign,12 000\ndos,7\n",
        "label,0\nbenign,12000\ndos,7\n",
        "label,train,test,total\nbenign,11000,1000,12000\ndos,5,2,7\n",
        "file,label,rows\nmon,benign,11000\ntue,benign,1000\ntue,dos,7\n",
        '{"benign": 12000, "dos": 7}',
    ],
)
def test_tables_of_counts(tmp_path, text):
    table, counts = counted(saved(tmp_path, text))
    assert table.counts and counts == COUNTS


def test_counts_in_memory():
    labels = ["benign"] * 12000 + ["dos"] * 7
    by_polars = pl.DataFrame({"label": labels}).group_by("label").len()
    for target in (COUNTS, pd.Series(labels).value_counts(), pd.Series(COUNTS), by_polars):
        assert counted(target)[1] == COUNTS


@pytest.mark.parametrize(
    "text",
    [
        "bytes,label\n5,benign\n9,dos\n",
        "count,label\n5,benign\n9,benign\n",
        "count,rate,label\n5,0.5,benign\n9,0.1,dos\n",
        "time,size,label\n03/07/2017 15:00,5,benign\n04/07/2017 15:00,9,dos\n",
    ],
)
def test_rows_are_not_taken_for_counts(tmp_path, text):
    table, _ = counted(saved(tmp_path, text))
    assert (table.counts, table.rows) == (None, 2)


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("label,count\nbenign,5\ntotal,9\n", "add up to 5"),
        ("label,count\nbenign,-5\n", "whole number"),
        ("label,count\nbenign,0.75\n", "whole number"),
        ("label,count\nbenign,\ndos,3\n", "whole number"),
        ("label,count\nbenign,0\n", "no rows"),
        ("label,train,test\nbenign,5,2\n", "several counts"),
    ],
)
def test_counts_that_cannot_be_right_are_refused(tmp_path, text, word):
    assert word in refusal(saved(tmp_path, text)).cause


@pytest.mark.parametrize(
    "lines",
    [
        ["even,a,benign,300", "even,b,benign,300", "skewed,a,benign,500", "skewed,b,benign,100"],
        ["before,a,benign,600", "before,a,dos,7", "resampled,a,benign,600", "resampled,a,dos,500"],
    ],
)
def test_the_same_rows_under_several_headings_are_not_added_up(tmp_path, lines):
    error = refusal(saved(tmp_path, "\n".join(["mode,client,class,count", *lines, ""])))
    assert "the same count under each 'mode'" in error.cause
