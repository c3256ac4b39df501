"""An audit as a dataset's card, a Navigator layer, a STIX bundle or BibTeX."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

import yaml

from attackmap.commands.audit.result import Audit, weight_unit
from attackmap.commands.audit.view.card import card_report, described
from attackmap.core import phrases
from attackmap.knowledge.models import Citation
from attackmap.report.bibtex import bibliography
from attackmap.report.blocks import Report
from attackmap.report.navigator import DEEP, PALE, VIOLET, Layer, LayerCell, layer, metadata, span
from attackmap.report.tables import markdown_report

if TYPE_CHECKING:
    from attackmap.report.stix import StixDataset

_CONTESTED = "Only another mapping of a label reaches it."
# Those of Hugging Face's licence ids that suit data. It refuses a card with an id that it does not know.
_HUB_LICENCE = re.compile(
    r"cc0-1\.0|cc-by(-nc)?(-sa|-nd)?-4\.0|cc-by(-sa|-nc|-nc-sa|-nc-nd)?-3\.0|cdla-sharing-1\.0"
    r"|cdla-permissive-[12]\.0|odc-by|odbl|pddl|mit|apache-2\.0|bsd-[23]-clause|gpl-[23]\.0"
)
_HUB_SIZES = ("1K", "10K", "100K", "1M", "10M", "100M", "1B", "10B", "100B", "1T")


def card(document: Audit) -> bytes:
    about = described(document)
    return hub_card(document, about.licence, card_report(document, about))


def hub_card(audit: Audit, licence: str | None, report: Report) -> bytes:
    """The report in Markdown, under Hugging Face's metadata header."""
    header: dict[str, str | list[str]] = {"pretty_name": audit.name}
    if licence:
        id = "-".join(re.findall(r"[a-z0-9.]+", licence.lower()))
        header |= (
            {"license": id}
            if _HUB_LICENCE.fullmatch(id)
            else {"license": "other", "license_name": id or "other"}
        )
    if audit.rows:
        above = sum(audit.rows >= 10**power for power in range(3, 2 + len(_HUB_SIZES)))
        header["size_categories"] = [f"{_HUB_SIZES[above - 1]}<n<{_HUB_SIZES[above]}" if above else "n<1K"]
    header |= {"task_categories": ["tabular-classification"], "tags": ["intrusion-detection", "mitre-attack"]}
    trademark = "ATT&CK is a registered trademark of The MITRE Corporation."
    front = yaml.safe_dump(header, sort_keys=False, allow_unicode=True)
    return f"---\n{front}---\n\n{markdown_report(report)}\n{trademark}\n".encode()


def navigator(document: Audit) -> bytes:
    return layer(document, _layer(document))


def _layer(document: Audit) -> Layer:
    shortnames = {tactic.id: tactic.shortname for tactic in document.tactics}
    labels = defaultdict(list)
    for label in document.labels:
        for pair in label.primary:
            labels[pair.tactic, pair.technique].append(label.label)
    cells = [
        LayerCell(
            id=share.id,
            tactic=shortnames[share.tactic],
            score=share.share,
            color=None if share.weight else VIOLET,
            comment=phrases.listed(labels[share.tactic, share.id], most=20) if share.weight else _CONTESTED,
            metadata=metadata(
                {
                    "Share": phrases.percent(share.share),
                    "Over the listed mappings": span(share.share_min, share.share_max),
                }
            ),
        )
        for share in document.techniques
    ]
    notes = {tactic.name: phrases.percent(tactic.share) for tactic in document.tactics if tactic.share}
    if document.unmapped_share:
        notes["Unmapped"] = phrases.percent(document.unmapped_share)
    unit = weight_unit(document.weighting, document.row_unit)
    alone = {}
    for tactic in document.tactics:
        if names := labels[tactic.id, None]:
            share = tactic.share - sum(one.share for one in document.techniques if one.tactic == tactic.id)
            alone[tactic.id] = (
                f"{phrases.percent(share)} of the {unit}s are {tactic.name} without a technique "
                f"({phrases.listed(names, most=5)})."
            )
    return Layer(
        name=f"{document.name}: share of attacks",
        description=f"{document.verdict} Scores are shares of {unit}s, from 0 to 1.",
        cells=cells,
        colours=[PALE, DEEP],
        legend={"A small share": PALE, "All attacks": DEEP, _CONTESTED: VIOLET},
        notes=notes,
        tactics_alone=alone,
    )


def stix(document: Audit) -> bytes:
    from attackmap.report.stix import bundle

    return bundle(document, [stix_dataset(document, document.name)])


def stix_dataset(audit: Audit, name: str) -> "StixDataset":
    from attackmap.report.stix import StixDataset

    about = audit.about
    return StixDataset(
        id=audit.dataset or audit.name,
        variant=audit.variant,
        name=name,
        summary=about.summary if about else audit.verdict,
        citation=about.citation if about else None,
        unit=weight_unit(audit.weighting, audit.row_unit),
        techniques=audit.balance.techniques,
    )


def bibtex(document: Audit) -> bytes:
    return bibliography(citations(document))


def citations(audit: Audit) -> Iterator[tuple[str, Citation]]:
    if audit.about:
        yield f"{audit.dataset}", audit.about.citation
        for error in audit.about.known_errors:
            yield f"errors in {audit.dataset}", error.citation
