"""The planned runs, chained in the order of real intrusions."""

import zlib
from collections import Counter
from collections.abc import Iterator, Sequence

from attackmap.commands.plan.result import Capture, Pace, Scenario, ScenarioStep
from attackmap.knowledge.intrusions import Intrusion
from attackmap.mitre.release import Release, parent_of

# The pause between steps, in seconds.
PACES: dict[Pace, int] = {"fast": 120, "steady": 1800, "slow": 4 * 3600}

# No two of these cycles, nor that of the paces, share a factor, so none of them predicts another.
_ATTACKERS, _VICTIMS = 4, 5
# Steps of the golden ratio round the clock stay evenly spread however many are taken.
_FIRST_HOUR, _HOUR_STEP = 9, 24 * 0.6180339887


def scenarios(
    collect: Sequence[Capture], sources: Sequence[Sequence[Intrusion]], release: Release
) -> list[Scenario]:
    """Every run of `collect` once. Each of `sources` orders what those before it could not."""
    chains = list(_chains(collect, sources, release))
    paces = list(PACES)
    # Runs of plans that differ must stay apart when their schedules are pasted into one sheet.
    plan = zlib.crc32(repr([(capture.technique, capture.runs) for capture in collect]).encode())
    found = []
    for index, (follows, chain) in enumerate(chains):
        id = f"p{plan % 16**4:04x}-s{index + 1:0{len(str(len(chains)))}}"
        pace = paces[index % len(paces)]
        found.append(
            Scenario(
                id=id,
                follows=follows,
                pace=pace,
                pause_s=PACES[pace],
                start_hour=int(_FIRST_HOUR + index * _HOUR_STEP) % 24,
                attacker=f"attacker {index % _ATTACKERS + 1}",
                victim=f"victim {index % _VICTIMS + 1}",
                steps=[
                    ScenarioStep(run=f"{id}-{number}", tactic=capture.tactic, technique=capture.technique)
                    for number, capture in enumerate(chain, 1)
                ],
            )
        )
    return found


def _chains(
    collect: Sequence[Capture], sources: Sequence[Sequence[Intrusion]], release: Release
) -> Iterator[tuple[str | None, list[Capture]]]:
    """Next comes the intrusion with most runs still to make, discounted by how often it has been followed."""
    planned = {capture.technique: capture for capture in collect}
    left = Counter({capture.technique: capture.runs for capture in collect})
    lifecycle = list(release.tactics)
    unordered = sorted(planned, key=lambda id: lifecycle.index(planned[id].tactic))
    rounds: list[list[tuple[str | None, list[str]]]] = [
        [(one.name, _order(one, planned)) for one in intrusions if one.ordered] for intrusions in sources
    ]
    rounds.append([(None, unordered)])
    for orders in rounds:
        followed = [0] * len(orders)
        while any(needs := [sum(left[id] for id in order) for _, order in orders]):
            best = max(range(len(orders)), key=lambda at: needs[at] / (followed[at] + 3))
            followed[best] += 1
            name, order = orders[best]
            chain = [id for id in order if left[id]]
            left.subtract(chain)
            yield name, [planned[id] for id in chain]


def _order(intrusion: Intrusion, planned: dict[str, Capture]) -> list[str]:
    """The planned techniques as they first occur among its visible steps."""
    families = dict.fromkeys(parent_of(step.technique) for step in intrusion.steps if step.visible)
    return [id for family in families for id in planned if parent_of(id) == family]
