format: 1
id: ctu-13
name: CTU-13
year: 2011
summary: Thirteen captures of a university network in which a few hosts ran one of seven botnet families.
citation:
  authors: Garcia, Grill, Stiborek, Zunino
  year: 2014
  title: An empirical comparison of botnet detection methods
  venue: Computers & Security
  doi: 10.1016/j.cose.2014.05.011
  checked: false
url: https://www.stratosphereips.org/datasets-ctu13
row_unit: flow
has_times: true
has_addresses: true
has_captures: true
span: 2011-08-10 to 2011-08-19, 13 scenarios
captured: ["2011-08-10", "2011-08-19"]
attacker: inside
label_source: https://github.com/fkie-cad/COMIDDS/blob/HEAD/content/datasets/ctu_13.md (Contained Data)
ground_truth: "By host: all traffic of an infected machine is Botnet."

layout:
  signature: [SrcAddr, TotPkts, SrcBytes, StartTime]
  made_by: Argus
  networks: ["147.32."]
  label_columns: [Label]

labels:
  # The first pattern that fits counts.
  Botnet CC:
    behaviour: botnet-control
    reason: The authors marked the channel to the controller.
    patterns: ["*[=-]Botnet*-CC*"]
    evidence: name_only
  Botnet SPAM:
    reading: [TA0040/T1496]
    alternatives: [[TA0011]]
    confidence: low
    reason: The host's resources are used to send spam.
    patterns: ["*[=-]Botnet*-SPAM*"]
    evidence: name_only
  Botnet ICMP:
    behaviour: packet-flood
    alternatives: [[TA0007/T1018]]
    confidence: low
    reason: The label names only the protocol, which also serves to find hosts.
    patterns: ["*[=-]Botnet*-ICMP*"]
    evidence: name_only
  Botnet:
    kind: unmapped
    reason: >-
      It is every flow to or from an infected host: DNS, spam, floods and control traffic alike. The files' own labels
      tell some of those apart.
    patterns: ["*[=-]Botnet*"]
    evidence: third_party
  Normal: {kind: benign, patterns: ["*[=-]Normal*"], evidence: third_party}
  Background:
    kind: unlabelled
    reason: The rest of the university's traffic, which nobody verified.
    patterns: ["*[=-]Background*", Background-*]
    evidence: third_party

variants:
  - id: full-grouped
    label_column: Label
    confirmed_by: 2
    note: >-
      The files have some 1,400 free-text labels, grouped here by the word that they hold. Only the botnets'
      captures have full payloads.
    counts:
      Background: 19175568
      Botnet: 444699
      Normal: 356433
  - id: sub-labels
    label_column: Label
    confirmed_by: 1
    note: The same rows, with the botnet labels that name an activity set apart. No counts are confirmed.
    labels: [Background, Normal, Botnet, Botnet CC, Botnet SPAM, Botnet ICMP]

known_errors:
  - text: This is one of seven benchmarks across which a study found six design flaws, such as unclear labels.
    citation:
      authors: Flood, Engelen, Aspinall, Desmet
      year: 2024
      title: Bad Design Smells in Benchmark NIDS Datasets
      venue: IEEE EuroS&P
      doi: 10.1109/EuroSP60621.2024.00042
