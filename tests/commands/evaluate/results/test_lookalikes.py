"""Tables that lie among results, and look like a form that they are not."""

import json

import pandas as pd
import pytest

from attackmap import AttackmapError, evaluate


def test_a_difference_is_no_recall(run):
    result = run("class,old recall,new recall,recall difference\nT1595,0.5,0.75,0.25\n")
    assert [model.model for model in result.models] == ["old", "new"]


def test_a_square_table_of_other_numbers_is_no_matrix(run):
    with pytest.raises(AttackmapError, match="no recall by class"):
        run("Training,Validation\n900,100\n800,200\n")


def test_four_rows_of_a_long_matrix_are_no_square_one(run):
    text = "model_id,actual_id,predicted_id,count_val\n2,0,0,9\n2,0,1,1\n2,1,0,2\n2,1,1,6\n"
    result = run(text)
    assert (result.false_positive_rate, result.headline.attack_recall) == (0.1, 0.75)


def test_a_folder_may_hold_overall_figures_too(tmp_path):
    (tmp_path / "classes.csv").write_text("class,recall\nT1595,0.55\n")
    (tmp_path / "summary.csv").write_text("Model,Task,Macro recall\nForest,binary,0.9\n")
    (tmp_path / "history.csv").write_text(",loss,recall\n0,.9,.5\n1,.5,.8\n2,.4,.9\n")
    result = evaluate(tmp_path)
    assert result.headline.attack_recall == 0.55
    assert any("history.csv and summary.csv" in note for note in result.notes)


def recalls(result):
    return {label.label: label.identification_recall for label in result.labels}


def report(rows):
    lines = (
        f"{name:>12} {precision:>9} {recall:>9} {recall:>9} {support:>9}"
        for name, precision, recall, support in rows
    )
    return "\n".join([f"{'':12} precision    recall  f1-score   support", *lines, "", ""])


REPORT = report(
    [("normal", "0.91", "0.82", 900), ("DoS", "0.73", "0.64", 700), ("PortScan", "0.55", "0.46", 500)]
)


def test_a_report_on_devices_is_no_second_detector(run):
    result = run(REPORT + report([("camera", "0.50", "0.50", 10), ("speaker", "0.50", "0.50", 10)]))
    assert recalls(result) == {"normal": 0.82, "DoS": 0.64, "PortScan": 0.46}
    assert any("Another table was not read" in note for note in result.notes)


def test_a_printed_series_is_no_matrix(run):
    series = "Attack Type\n0    628518\n1    127708\nName: count, dtype: int64\n\n"
    assert run(series + REPORT.replace("PortScan", "  Attack")).rows == 2100


def test_a_table_to_more_digits_replaces_its_report(run):
    table = "| class | precision | recall |\n|normal|.9111|.8222|\n|DoS|.7333|.6444|\n|PortScan|.5511|{}|\n"
    assert recalls(run(REPORT + table.format(".4611")))["DoS"] == 0.6444
    assert len(run(REPORT + table.format(".4811")).models) == 2


def test_some_classes_listed_again_are_no_second_model(run):
    dos, bot = '"DoS": {"recall": 0.123456}', '"Bot": {"recall": 0.654321}'
    text = f'{{"all": {{"normal": {{"recall": 0.5}}, {dos}, {bot}}}, "rare": {{{dos}, {bot}}}}}'
    assert recalls(run(text)) == {"normal": 0.5, "DoS": 0.123456, "Bot": 0.654321}


def test_each_column_of_rs_statistics_has_its_own_digits(run):
    result = run(
        "          Reference\n"
        "Prediction dos normal\n"
        "    dos      2      6\n"
        "    normal   1      1\n\n"
        "             Class: dos Class: normal\n"
        "Sensitivity      0.6667      0.142857\n"
        "Prevalence       0.3000      0.700000\n"
    )
    assert (result.rows, result.false_positive_rate) == (10, pytest.approx(6 / 7))


def test_headings_may_name_the_classes(run):
    result = run("model,val_recall,recall_DoS,f1_DoS,recall_Bot\nforest,.1,.2,.3,.4\nlstm,.5,.6,.7,.8\n")
    assert {one.model: recalls(one) for one in result.models} == {
        "forest": {"DoS": 0.2, "Bot": 0.4},
        "lstm": {"DoS": 0.6, "Bot": 0.8},
    }


@pytest.mark.parametrize(
    "table",
    [
        "|Class|Support|forest|lstm|\n|DoS|1,000|0.2|0.6|\n|Bot|50|0.4|0.8|\n",
        "|Model|DoS|Bot|\n|forest|20%|40%|\n|lstm|60%|80%|\n",
    ],
)
def test_a_caption_may_say_that_the_figures_are_recalls(run, table):
    other = table.replace("2", "3")
    result = run(f"## Precision\n{other}\n## Recall\n\n{table}\nAnd F1:\n\n{other}")
    assert [recalls(one) for one in result.models] == [{"DoS": 0.2, "Bot": 0.4}, {"DoS": 0.6, "Bot": 0.8}]
    with pytest.raises(AttackmapError):
        run(f"## Precision and recall\n{table}")


def test_cells_are_counted_under_any_name(run):
    result = run("truth,prediction,anzahl\nnormal,normal,90\nnormal,DoS,10\nDoS,DoS,30\nDoS,normal,10\n")
    assert (result.false_positive_rate, result.headline.attack_recall) == (0.1, 0.75)


def test_a_table_of_mistakes_gives_no_recall(run):
    with pytest.raises(AttackmapError, match="only the mistakes"):
        run("truth,prediction,count\nDoS,Bot,9\nBot,normal,4\nnormal,DoS,2\n")


def test_separate_tests_give_the_false_positives_of_the_largest(run):
    result = run("attack,tp,fn,fp,tn\nDoS,90,10,2,98\nBot,5,5,1,9\n")
    assert result.false_positive_rate == pytest.approx(0.02)
    assert any("2.00% to 10.00%" in note for note in result.notes)


def test_a_models_own_label_is_not_the_truth(run):
    text = "verdict,confidence,label\nbenign,0.8,\nattack,0.9,DoS\n"
    with pytest.raises(AttackmapError, match="no truth"):
        run(text)
    assert run(text, truth="label").headline.attack_recall == 1


@pytest.mark.parametrize(
    "text",
    [
        "12000,833\n711,9000\n",
        "y_true,y_pred\n" + "0,0\n" * 12_000 + "0,1\n" * 833 + "1,0\n" * 711 + "1,1\n" * 9_000,
    ],
    ids=["matrix", "rows"],
)
def test_published_counts_contradict_that_1_is_attack(run, text):
    with pytest.raises(AttackmapError, match="NSL-KDD"):
        run(text)
    result = run(text, classes="attack,benign")
    assert result.false_positive_rate == pytest.approx(711 / 9711)
    assert result.headline.attack_recall == pytest.approx(12_000 / 12_833)


def test_predictions_may_lie_inside_an_object(run):
    rows = '{"y_true": "DoS", "y_pred": "DoS"},\n{"y_true": "DoS", "y_pred": "normal"}'
    assert run(f'{{"model": "forest", "rows": [{rows}]}}').headline.attack_recall == 0.5


def test_four_counts_and_their_array_are_one_model(run):
    result = run('{"tn": 90, "fp": 10, "fn": 5, "tp": 15, "confusion_matrix": [[90, 10], [5, 15]]}')
    assert (result.false_positive_rate, result.headline.attack_recall) == (0.1, 0.75)


def test_an_average_under_any_name_is_no_class(run):
    result = run("class,recall\nNormal (Baseline),0.75\nDoS,0.5\nWtd. Avg,0.6\n")
    assert recalls(result) == {"Normal (Baseline)": 0.75, "DoS": 0.5}
    assert result.false_positive_rate == 0.25


def printed(recall):
    rows = [
        "precision recall f1-score support",
        "benign 1 1 1 10",
        f"T1595 1 {recall} 1 10",
        "macro avg 1 1 1 20",
    ]
    return "\n".join(rows) + "\n"


@pytest.mark.parametrize(
    ("above", "name"),
    [
        ("Random Forest", "Random Forest"),
        ("Classification report (Train):", "Train"),
        (
            "--- Forest of 200 deep trees ---\naccuracy: 0.9\nprecision: 0.9\nrecall: 0.9\nf1: 0.9",
            "Forest of 200 deep trees",
        ),
        ("Loaded the model from disk", "file0"),
        ("Wall time: 13 s", "file0"),
        ("[900 rows x 42 columns]", "file0"),
        ("Trying k=14...", "file0"),
        ("  warnings.warn(msg, category=FutureWarning)", "file0"),
        ("", "file0"),
    ],
)
def test_only_a_title_names_a_model(run, above, name):
    result = run(f"Tree:\n{printed(0.5)}{above}\n{printed(0.7)}")
    assert [model.model for model in result.models] == ["Tree", name]


def test_what_another_cell_printed_is_no_title(run):
    texts = [f"Tree:\n{printed(0.5)}", "Saved\n", printed(0.7)]
    cells = [{"cell_type": "code", "outputs": [{"text": [text]}]} for text in texts]
    assert [model.model for model in run(json.dumps({"cells": cells})).models] == ["Tree", "file0"]


@pytest.mark.parametrize("name", ["Overall system recall", "All attacks", "macro-F1", "Mean of classes"])
def test_a_row_that_sums_up_is_no_class(run, name):
    result = run(f"class,recall\nT1595,0.5\nOwn attack,0.7\n{name},0.6\n")
    assert {label.label for label in result.labels} == {"T1595", "Own attack"}


def test_a_record_may_hold_figures_by_class_beside_its_overall_ones(run):
    def record(name, recall):
        by_class = {"benign": {"recall": 1.0, "support": 50}, "T1595": {"recall": recall, "support": 50}}
        return {"dataset": name, "samples": 100, "mean_recall": (1 + recall) / 2, "classes": by_class}

    result = run(json.dumps([record("Lab", 0.5), record("Campus", 0.7)]))
    recalls = {model.model: model.headline.attack_recall for model in result.models}
    assert recalls == {"Lab, classes": 0.5, "Campus, classes": 0.7}


def test_datasets_with_a_size_are_no_classes(run):
    with pytest.raises(AttackmapError, match="no recall by class"):
        run("dataset,samples,recall\nLab,100,0.75\nCampus,100,0.85\n")


def test_class_numbers_under_an_id_ask_for_their_names(run):
    text = "model_id,label_id,recall,support\n1,0,0.9,10\n1,1,0.5,10\n1,2,0.7,10\n"
    with pytest.raises(AttackmapError, match="classes are numbers"):
        run(text)
    assert run(text, classes="benign,T1595,T1498").headline.attack_recall == pytest.approx(0.6)


@pytest.mark.parametrize("write", [json.dumps, ascii])
def test_half_a_character_is_replaced(run, write):
    result = run(write({"T1595": {"recall": 0.5}, "benign": {"recall": 0.9}, "own \ud800": {"recall": 0.1}}))
    assert "own \ufffd" in [label.label for label in result.labels]


@pytest.mark.parametrize(
    ("column", "names"),
    [
        ("threshold", ["A, threshold 1", "A, threshold 2", "B, threshold 1"]),
        ("depth", ["A, depth 1", "A, depth 2", "B, depth 1"]),
        ("auc", ["A, row 1", "A, row 2", "B"]),
    ],
)
def test_counts_under_several_settings_are_not_added_up(run, column, names):
    result = run(f"model,{column},tp,fn,fp,tn\nA,1,9,1,5,5\nA,2,6,4,1,9\nB,1,5,5,0,10\n")
    found = {model.model: (model.rows, model.headline.attack_recall) for model in result.models}
    assert found == dict(zip(names, [(20, 0.9), (20, 0.6), (20, 0.5)], strict=True))


@pytest.mark.parametrize(("column", "rows"), [("fold", 40), ("seed", 20)])
def test_counts_add_up_over_folds_but_not_over_seeds(run, column, rows):
    result = run(f"model,{column},tp,fn,fp,tn\nA,1,9,1,5,5\nA,2,6,4,1,9\nB,1,5,5,0,10\nB,2,5,5,0,10\n")
    found = {model.model: (model.rows, model.headline.attack_recall) for model in result.models}
    assert found == {"A": (rows, 0.75), "B": (rows, 0.5)}


def test_a_line_with_a_figure_is_no_heading(run):
    with pytest.raises(AttackmapError):
        run("Heartbleed  recall = 1.000\nPortScan    recall = 0.714\nDDoS        recall = 0.250\n")


def test_a_notebook_may_show_a_report_as_a_value(run):
    cell = {"cell_type": "code", "outputs": [{"data": {"text/plain": [repr(printed(0.7))]}}]}
    assert run(json.dumps({"cells": [cell], "nbformat": 4})).headline.attack_recall == 0.7


def test_remarks_beside_the_models_are_no_model(run):
    text = "|Metric|Old|New|Verdict|\n|-|-|-|-|\n|DoS recall|80%|90%|better|\n|DDoS recall|60%|50%|worse|\n"
    assert {one.model: [label.identification_recall for label in one.labels] for one in run(text).models} == {
        "Old": [0.6, 0.8],
        "New": [0.5, 0.9],
    }


@pytest.mark.parametrize("form", ["{} ({})", "**{}** ({})", "{1}: {0}"])
def test_a_matrix_may_name_the_outcome_beside_each_count(run, form):
    tn, fp, fn, tp = (form.format(*cell) for cell in [(9, "TN"), (1, "FP"), (2, "FN"), (6, "TP")])
    result = run(f"|Actual|Normal|Attack|\n|-|-|-|\n|Normal|{tn}|{fp}|\n|Attack|{fn}|{tp}|\n")
    assert (result.false_positive_rate, result.headline.attack_recall) == (0.1, 0.75)


def test_shares_between_services_are_no_second_detector(run):
    transitions = "\n      DNS  HTTP\nDNS   0.7   0.3\nHTTP  0.2   0.8\n"
    assert run(printed(0.7) + transitions).headline.attack_recall == 0.7


def test_names_give_the_class_numbers_where_the_first_rows_have_none(run):
    rows = [",0,0,0"] * 600 + ["T1595,1,1,1", "T1595,1,1,0", "T1498,1,2,3", "T1110,1,3,3"]
    result = run("\n".join(["attack_cat,Label,actual,predict", *rows, ""]))
    attacks = [label for label in result.labels if label.kind == "attack"]
    assert {label.label: (label.detection_recall, label.identification_recall) for label in attacks} == {
        "T1595": (0.5, 0.5),
        "T1498": (1, 0),
        "T1110": (1, 1),
    }
    assert result.false_positive_rate == 0


def attack_recalls(result):
    return {model.model: model.headline.attack_recall for model in result.models}


def test_a_models_family_is_no_class(run):
    with pytest.raises(AttackmapError, match="no recall by class"):
        run("model,family,recall\nA,trees,0.5\nB,trees,0.7\nC,nets,0.9\n")
    result = run("model,family,normal_recall,attack_recall\nA,trees,0.9,0.5\nB,nets,0.8,0.7\n")
    assert attack_recalls(result) == {"A": 0.5, "B": 0.7}


@pytest.mark.parametrize("by", [(), "share"])
def test_a_setting_in_numbers_tells_models_apart(run, by):
    result = run("method,share,normal_recall,attack_recall\nA,0.1,0.9,0.5\nA,0.2,0.8,0.7\n", by=by)
    assert attack_recalls(result) == {"share 0.1": 0.5, "share 0.2": 0.7}


@pytest.mark.parametrize(("third", "attacks"), [("DDoS", {"DDoS"}), ("rare", {"attack"})])
def test_the_recall_of_all_attacks_is_not_counted_beside_a_part_of_them(run, third, attacks):
    result = run(f"model,normal_recall,attack_recall,{third}_recall\nA,0.9,0.5,0.3\n")
    assert {label.label for label in result.labels} == {"normal", *attacks}


@pytest.mark.parametrize("index", [True, False])
def test_a_printed_frame_may_have_several_columns_of_text(run, index):
    frame = pd.DataFrame(
        {
            "Model": ["Random Forest", "Random Forest", "Net", "Net"],
            "class": ["normal", "DoS Hulk"] * 2,
            "recall": [0.9, 0.5, 0.8, 0.7],
        }
    )
    result = run(f"Done.\n\n{frame.to_string(index=index)}\n")
    assert attack_recalls(result) == {"Random Forest": 0.5, "Net": 0.7}
    assert {label.label for label in result.models[0].labels} == {"normal", "DoS Hulk"}


@pytest.mark.parametrize(
    "text",
    [
        "model,tp,fn,fp,tn\n-,rows,rows,rows,rows\nA,5,5,1,9\nB,7,3,1,9\nTotal,12,8,2,18\n",
        "model,normal_recall,attack_recall\nA,0.9,0.5\nB,0.9,0.7\nTotal,1.8,1.2\n",
        f"\x1b[1mA\x1b[0m\n\x1b[32m{printed(0.5)}\x1b[0mB\n{printed(0.7)}",
    ],
)
def test_units_totals_and_colours_are_no_part_of_the_models(run, text):
    assert attack_recalls(run(text)) == {"A": 0.5, "B": 0.7}


def test_a_blank_count_is_not_zero(run):
    with pytest.raises(AttackmapError, match="lacks one of its TP"):
        run("model,tp,fn,fp,tn\nA,5,5,1,\n")


def test_a_value_under_another_key_is_no_title(run):
    saved = {"first": f"Tree:\n{printed(0.5)}", "labels": ["benign", "Malicious"], "second": printed(0.7)}
    assert [model.model for model in run(json.dumps(saved)).models] == ["Tree", "file0"]


def test_a_report_saved_as_figures_and_as_text_is_one_model(run):
    figures = {"benign": (0.9646, 0.977), "T1595": (0.9995, 0.9641)}
    saved = {
        name: {"precision": one, "recall": other, "support": 10} for name, (one, other) in figures.items()
    }
    rows = [f"{name} {one:.2f} {other:.2f} 0.97 10" for name, (one, other) in figures.items()]
    text = "\n".join(["precision recall f1-score support", *rows, "macro avg 1 1 1 20"])
    assert run(json.dumps({"by_class": saved, "text": text})).headline.attack_recall == 0.9641


def test_labels_that_a_dataset_gives_as_patterns_show_that_dataset(run):
    attacks = ["Botnet-V45-ICMP", "Botnet-V45-TCP-Attempt-SPAM", "Botnet-V45-TCP-CC73"]
    rows = [f"flow=From-{name},0.5,10" for name in (*attacks, "Normal-V45-Grill", "Normal-V45-Jist")]
    result = run("\n".join(["class,recall,support", *rows, ""]))
    assert result.dataset == "ctu-13"
    assert [label.support for label in result.labels if label.kind == "benign"] == [20]
    assert result.false_positive_rate is None


def test_a_count_that_is_no_number_is_refused(run):
    text = "model_id,actual_id,predicted_id,count_val\n2,0,0,9\n2,0,1,1\n2,1,0,2\n2,1,1,many\n"
    with pytest.raises(AttackmapError, match="many"):
        run(text)


def test_a_matrix_with_other_names_across_than_down_is_never_passed_over(run):
    table = "| Actual \\ Predicted | Normal | Attack |\n|---|---|---|\n| {} | 9 | 1 |\n| {} | 2 | 8 |\n\n"
    differing = table.format("Normal Traffic", "Attack Traffic")
    with pytest.raises(AttackmapError, match="Normal Traffic and Attack Traffic in its rows"):
        run(differing)
    result = run(table.format("Normal", "Attack") + "And the other model:\n\n" + differing)
    assert any("Another table was not read" in note for note in result.notes)


def test_prose_is_refused_without_naming_columns(run):
    with pytest.raises(AttackmapError) as refusal:
        run("We trained a forest on the flows, and it did well\nIt found most attacks, but not all\n")
    assert "column" not in refusal.value.cause
