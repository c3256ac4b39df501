from attackmap.core.errors import AttackmapError


def test_a_long_cell_is_quoted_by_its_ends():
    error = AttackmapError(
        f"the start 'a{'x' * 10**6}z' is no time.", fix="Mend it.", file="runs.csv", line=2
    )
    assert len(str(error)) < 500
    assert str(error).startswith("runs.csv, line 2: the start 'axx")
    assert str(error).endswith("xxz' is no time. Mend it.")
