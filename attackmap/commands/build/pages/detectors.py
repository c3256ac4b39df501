"""The pages on detectors: models, how they generalise, rule sets, sensors, their kinds and the studies."""

from collections.abc import Iterator

from msgspec.structs import replace

from attackmap.commands.baseline.result import Protocol
from attackmap.commands.build.pages.downloads import of_document
from attackmap.commands.build.pages.frame import Page, page_link, path_of
from attackmap.commands.build.pages.intrusions import projected
from attackmap.commands.build.pages.results import result_page
from attackmap.commands.build.result import CatalogueSite
from attackmap.commands.evaluate.view.cells import per_day, recall_bar
from attackmap.commands.relevance.view import caveats
from attackmap.commands.rules import side_by_side
from attackmap.core.phrases import counted, percent
from attackmap.report import formats
from attackmap.report.blocks import (
    Bar,
    Block,
    Cell,
    Code,
    Column,
    Inline,
    Link,
    Number,
    Report,
    Section,
    Table,
    Text,
)

_FAIR: tuple[Protocol, ...] = ("time", "features")
_PROTOCOLS: dict[str, tuple[Protocol, ...]] = {
    "Random split": ("random",),
    "Later or unrepeated rows": _FAIR,
    "Tactic held out": ("tactic",),
    "Published test set": ("other_dataset",),
}


def pages(site: CatalogueSite) -> Iterator[Page]:
    yield result_page(path_of("model", "index"), site.comparison, "Models, tactic by tactic")
    yield from _generalisation(site)
    yield from _rule_sets(site)
    yield _sensors(site)
    yield _taxonomy(site)
    for id, entry in site.categories.items():
        kind = entry.document.categories[0]
        yield result_page(
            path_of("category", id), entry.document, entry.name, "Kind of detector", category=kind
        )
    yield result_page(path_of("category", "inputs"), site.inputs)
    studies = result_page("studies.html", site.studies)
    *figures, listing = studies.report.sections
    studies.report.sections = [replace(listing, detail=False), *figures]
    yield studies


def _generalisation(site: CatalogueSite) -> Iterator[Page]:
    rows: list[list[Cell]] = []
    for measurement in site.measurements:
        name, result = site.datasets[measurement.id].name, measurement.result
        means = {test.protocol: test.tactic_mean for test in result.generalisation}
        found = (next((means[one] for one in wanted if one in means), None) for wanted in _PROTOCOLS.values())
        rows.append(
            [
                page_link(name, "measurement", measurement.id),
                *(None if mean is None else Bar(mean) for mean in found),
            ]
        )
        page = result_page(
            path_of("measurement", measurement.id), result, f"A random forest on {name}", "Measurement"
        )
        files = Text(
            [Link(name, "dataset", measurement.id), f": {measurement.files}. With those files at hand:"]
        )
        page.report.sections = [
            *page.report.sections,
            Section("command", "Run it again", [files, Code(measurement.command)]),
        ]
        yield page

    def span(protocol: Protocol) -> str:
        tests = (test for one in site.measurements for test in one.result.generalisation)
        means = [test.tactic_mean or 0 for test in tests if test.protocol == protocol]
        return f"{percent(min(means), 0)} to {percent(max(means), 0)}"

    note = (
        "Means are over the tactics that each protocol tests, and are rough where a tactic has few rows. "
        "Each dataset's page has the intervals and the false positives."
    )
    means_table = Table("mean-recall", ["Dataset", *_PROTOCOLS], rows, "Mean detection recall over tactics")
    commands = Code("\n".join(measurement.command for measurement in site.measurements))
    report = Report(
        title="How far a recall carries",
        verdict=f"On {counted(len(rows), 'public dataset')}, a random forest's mean recall over tactics is "
        f"{span('random')} under a random split, and {span('tactic')} on tactics that it never trained on.",
        sections=[
            Section("means", "", [means_table, Text(note, quiet=True)]),
            Section(
                "commands",
                "Run them again",
                [Text("These are this project's own runs on the public files."), commands],
            ),
        ],
        caveat="These figures hold for this data, these splits and this model, and for nothing else.",
    )
    report.notes = [report.caveat]
    yield Page(path_of("measurement", "index"), report)


def _rule_sets(site: CatalogueSite) -> Iterator[Page]:
    rows: list[list[Cell]] = []
    for id, entry in site.rule_sets.items():
        rules, steps = entry.document, site.projections[id]
        page = result_page(path_of("rules", id), rules, entry.name, "Rule set")
        page.report.sections = [*page.report.sections, projected(steps)]
        yield page
        tagged = Bar(rules.tagged_rules / (rules.rules or 1))
        rows.append(
            [
                page_link(entry.name, "rules", id),
                rules.rules,
                tagged,
                len(rules.alerting_techniques),
                Bar(steps.tested_share),
            ]
        )
    columns: list[str | Column] = [
        *("Rule set", Column("Active rules", minor=True), "With a technique"),
        *(Column("Techniques", minor=True), "Visible intrusion steps with a rule"),
    ]
    caveat = "A tag is its author's word: it does not show that the rule fires, and an untagged rule may."
    note = Text(f"{caveat} {caveats(steps)[0]}", quiet=True)
    by_technique, by_tactic, _ = side_by_side.sections(site.rule_comparison)
    yours: list[Block] = [
        Text("Count your own Suricata, Snort or Sigma rules:"),
        Code("attackmap rules suricata.rules"),
    ]
    report = Report(
        title="What public rule sets name",
        verdict=side_by_side.verdict(site.rule_comparison),
        sections=[
            Section("sets", "", [Table("rule-sets", columns, rows), note]),
            by_tactic,
            by_technique,
            Section("yours", "Your own rules", yours),
        ],
        caveat=caveat,
    )
    yield Page(path_of("rules", "index"), report)


def _sensors(site: CatalogueSite) -> Page:
    rows: list[list[Cell]] = []
    for id, entry in site.models.items():
        if sensor := entry.document.sensor:
            runs = sensor.observed_runs
            alerted = sum(run.state == "alerted" for run in runs)
            rows.append(
                [
                    Link(entry.name, "model", id),
                    f"{alerted} of {len(runs)}" if runs else "no attack",
                    sensor.true_alerts,
                    sensor.false_alerts,
                    per_day(sensor.false_alerts_per_day),
                    Number(sensor.watched_s, "seconds"),
                ]
            )
    columns = ["Sensor", "Runs alerted", "True alerts", "False alerts", "False alerts a day", "Watched for"]
    caveat = (
        "The published tests replay short parts of one dataset, so they cannot rank sensors or rule sets."
    )
    yours: list[Block] = [
        Text("Hold Suricata's, Snort's or Zeek's log against the schedule of your own runs:"),
        Code("attackmap evaluate --alerts eve.json --schedule runs.csv --rules suricata.rules"),
    ]
    report = Report(
        title="What sensors did in a test",
        verdict="A rule's tag says what it is for. Only a test shows whether it fires, and how often it "
        "fires on nothing.",
        sections=[
            Section("tests", "", [Table("sensors", columns, rows), Text(caveat, quiet=True)]),
            Section("yours", "Your own sensor", yours),
        ],
        caveat=caveat,
    )
    return Page(path_of("sensor", "index"), report)


def _taxonomy(site: CatalogueSite) -> Page:
    whole, coverage = formats.report(site.coverage), site.coverage
    names = {tactic.id: tactic.name for tactic in coverage.tactics}
    ids = [category.id for category in coverage.categories]
    rows: list[list[Cell]] = [
        [
            names[row.tactic],
            f"{row.technique or ''} {row.name}".strip(),
            *("yes" if id in row.categories else "no" for id in ids),
            "the paper" if row.by == "paper" else "this project, model-labelled",
            row.reason,
        ]
        for row in coverage.assessments
    ]
    context = {
        # The page draws this table as lanes, in place of the view's lists of categories and techniques.
        "lanes": Table("matrix", ["Tactic", "Technique", *ids, "Assessed by", "Reason or condition"], rows),
        "choices": [("", "All"), *((id, id) for id in ids)],
    }
    rest = [section for section in whole.sections if section.id in ("tactics", "explained")]
    offered = list(of_document("categories/coverage", coverage))
    report = replace(whole, sections=[_measured(site), *rest], notes=())
    return Page(path_of("category", "index"), report, "taxonomy", context, offered)


def _measured(site: CatalogueSite) -> Section:
    """The shipped forest sees one row at a time, which makes it a detector of the first kind."""
    kind = site.coverage.categories[0]
    recalls = [
        {tactic.id: tactic for tactic in test.tactics}
        for one in site.measurements
        for test in one.result.generalisation
        if test.protocol in _FAIR
    ]
    assessed = {row.tactic for row in site.coverage.assessments if row.by == "paper"}
    rows: list[list[Cell]] = [
        [
            Link(tactic.name, "tactic", tactic.id),
            "in part" if tactic.id in kind.tactics else "no" if tactic.id in assessed else "not assessed",
            *(recall_bar(found[tactic.id]) if tactic.id in found else None for found in recalls),
        ]
        for tactic in site.coverage.tactics
        if any(tactic.id in found for found in recalls)
    ]
    names = {one.id: site.datasets[one.id].name for one in site.measurements}
    heads = (Column(name, link=page_link(name, "measurement", id)) for id, name in names.items())
    caption = (
        f"Detection recall of an {kind.id} random forest on later or unrepeated rows, with 95% intervals"
    )
    note: Inline = [
        "A high recall does not refute the argument: some datasets' columns already sum up neighbouring "
        "rows, and a forest can learn a testbed's habits in place of the attack. See ",
        page_link("how far a recall carries", "measurement"),
        ". No measurement of another kind ships with attackmap. `attackmap baseline` measures S.2, T.2 and "
        "T.3 on flows with times and addresses.",
    ]
    table = Table("measured", ["Tactic", "In reach, by the paper", *heads], rows, caption)
    return Section("measured", "What was measured", [table, Text(note, quiet=True)])
