"""A small made-up capture: eight multi-stage campaigns amid office traffic, the same for the same seed."""

import random
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

DAY = 86_400
CAMPAIGNS = 8
BENIGN_FLOWS = 9_000


class CampaignStep(NamedTuple):
    """One kind of attack. `sent` and `received` are typical bytes, `pause` the seconds between flows."""

    label: str
    tactic: str
    technique: str
    attacker: str
    victim: str
    port: int | None
    flows: int
    pause: float
    sent: int
    received: int


class SyntheticFlow(NamedTuple):
    start: float
    source: str
    source_port: int
    destination: str
    destination_port: int
    duration: float
    sent: int
    received: int
    run: "SyntheticRun | None" = None


class SyntheticRun(NamedTuple):
    id: str
    step: CampaignStep
    attacker: str
    victim: str
    start: int
    end: int


# Most steps look like some benign flow when seen alone; what sets them apart is their company.
CHAIN = (
    CampaignStep("Port scan", "TA0043", "T1595.001", "intruder", "web", None, 50, 4, 60, 40),
    CampaignStep("Web exploit", "TA0001", "T1190", "intruder", "web", 443, 8, 20, 9_000, 900),
    CampaignStep("Beacon", "TA0011", "T1071.001", "web", "control", 443, 30, 45, 700, 5_000),
    CampaignStep("Internal scan", "TA0007", "T1046", "web", "files", None, 40, 3, 60, 40),
    CampaignStep("SSH guessing", "TA0006", "T1110.001", "web", "files", 22, 35, 6, 2_400, 2_900),
    CampaignStep("SSH login", "TA0008", "T1021.004", "web", "files", 22, 5, 50, 9_000, 30_000),
    CampaignStep("Upload", "TA0010", "T1041", "web", "control", 443, 8, 30, 900_000, 9_000),
    CampaignStep("SYN flood", "TA0040", "T1498.001", "intruder", "web", 80, 420, 0.1, 120, 0),
)

# Port, typical bytes sent and received, and weight. The port-less ones are failed connections.
_OFFICE_TRAFFIC = (
    (443, 900, 9_000, 50),
    (80, 600, 5_000, 14),
    (53, 70, 140, 16),
    (22, 4_000, 8_000, 7),
    (445, 20_000, 60_000, 6),
    (443, 500_000, 8_000, 1),
    (None, 60, 40, 6),
)


def capture(seed: int) -> tuple[list[SyntheticFlow], list[SyntheticRun]]:
    """The flows in time order, in seconds from the start of the capture, and the runs behind them."""
    dice = random.Random(seed)
    attacks = [flow for number in range(1, CAMPAIGNS + 1) for flow in _campaign(dice, number)]
    runs = list(dict.fromkeys(flow.run for flow in attacks if flow.run))
    # A schedule could not tell a benign flow from an attack between the same hosts at the same time.
    benign = [flow for flow in _office(dice) if not any(_within(flow, run) for run in runs)]
    return sorted([*attacks, *benign], key=lambda flow: flow.start), runs


def volume_scores(flows: list[SyntheticFlow], window: float = 10) -> list[float]:
    """A naive detector: how many flows the source began in the last seconds, scaled so that 5 gives 0.5."""
    starts: defaultdict[str, list[float]] = defaultdict(list)
    scores = []
    for flow in flows:
        earlier = starts[flow.source]
        recent = len(earlier) - bisect_left(earlier, flow.start - window)
        scores.append(recent / (recent + 5))
        earlier.append(flow.start)
    return scores


def _campaign(dice: random.Random, number: int) -> Iterator[SyntheticFlow]:
    hosts = {
        "intruder": f"203.0.113.{number}",
        "control": f"198.51.100.{number}",
        "web": f"10.0.1.{number}",
        "files": f"10.0.2.{number}",
    }
    now = (number - 1 + dice.uniform(0.05, 0.6)) * DAY
    pace = dice.uniform(0.6, 2)
    for position, step in enumerate(CHAIN, 1):
        attacker, victim = hosts[step.attacker], hosts[step.victim]
        flows = []
        for _ in range(round(step.flows * dice.uniform(0.8, 1.2))):
            flows.append(_flow(dice, now, attacker, victim, step.port, step.sent, step.received))
            now += step.pause * pace * dice.uniform(0.8, 1.2)
        end = max(flow.start + flow.duration for flow in flows)
        run = SyntheticRun(f"c{number}-{position}", step, attacker, victim, int(flows[0].start), int(end) + 1)
        yield from (flow._replace(run=run) for flow in flows)
        now = end + dice.uniform(400, 1500) * pace


def _office(dice: random.Random) -> Iterator[SyntheticFlow]:
    servers = [f"10.0.{net}.{host}" for net in (1, 2) for host in range(1, CAMPAIGNS + 1)]
    desks = [f"10.0.3.{host}" for host in range(1, 21)]
    outside = [f"{net}.{host}" for net in ("198.51.100", "203.0.113") for host in range(1, 41)]
    sources = 3 * desks + servers + outside[40:60]
    made = 0
    while made < BENIGN_FLOWS:
        hour = dice.gauss(13, 3.5) % 24 if dice.random() < 0.75 else dice.uniform(0, 24)
        now = dice.randrange(CAMPAIGNS) * DAY + hour * 3600
        source = dice.choice(sources)
        [(port, sent, received, _)] = dice.choices(_OFFICE_TRAFFIC, [kind[-1] for kind in _OFFICE_TRAFFIC])
        leaves = source.startswith("10.") and port in (53, 80, 443)
        destination = dice.choice([host for host in (outside if leaves else servers) if host != source])
        for _ in range(1 + int(dice.expovariate(0.5))):
            yield _flow(dice, now, source, destination, port, sent, received)
            now += dice.expovariate(0.3)
            made += 1


def _flow(
    dice: random.Random,
    start: float,
    source: str,
    destination: str,
    port: int | None,
    sent: int,
    received: int,
) -> SyntheticFlow:
    sent, received = (round(size * dice.lognormvariate(0, 0.6)) for size in (sent, received))
    duration = round((0.01 + (sent + received) / 200_000) * dice.lognormvariate(0, 0.7), 3)
    ports = dice.randrange(32_768, 61_000), port or dice.randrange(1, 10_000)
    return SyntheticFlow(round(start, 3), source, ports[0], destination, ports[1], duration, sent, received)


def _within(flow: SyntheticFlow, run: SyntheticRun) -> bool:
    overlaps = flow.start <= run.end + 1 and flow.start + flow.duration >= run.start - 1
    return overlaps and {flow.source, flow.destination} == {run.attacker, run.victim}
