import attackmap


def test_times_stay_with_their_rows_through_many_batches_and_the_disk(tmp_path, monkeypatch):
    # Out of order, and only the last row shows that the day comes first.
    rows = [f"02/03/2026 14:{n * 7 % 60:02}:00,10.0.0.{n % 2},{n},T1595,{int(n == 9)}" for n in range(60)]
    rows += [",10.0.0.1,1,benign,0", "soon,10.0.0.1,1,benign,0"] * 3 + [
        "13/03/2026 14:00:00,10.0.0.1,1,benign,0"
    ]
    path = tmp_path / "rows.csv"
    path.write_text("\n".join(["timestamp,src_ip,duration,label,prediction", *rows, ""]))
    whole = attackmap.profile(path), attackmap.evaluate(path)
    monkeypatch.setattr("attackmap.io.part.BATCH_BYTES", 300)
    monkeypatch.setattr("attackmap.io.spill.HELD_BYTES", 200)
    profile, evaluation = attackmap.profile(path), attackmap.evaluate(path)
    assert (profile, evaluation) == whole
    assert (profile.start, profile.end) == ("2026-03-02T14:00:00", "2026-03-13T14:00:00")
    assert (profile.clock.blank_rows, profile.clock.unreadable_rows) == (3, 3)
    # The flagged flow begins at 14:03 and lasts 9 seconds. Its source began at 14:01.
    assert [episode.delay_s for episode in evaluation.timing.episodes] == [None, 129]
