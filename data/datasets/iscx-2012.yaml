format: 1
id: iscx-2012
name: ISCX-2012
year: 2012
summary: >-
  A week on a testbed with four scenarios, one a day: infiltration from inside, HTTP denial of service, DDoS by
  an IRC botnet and SSH brute force.
citation:
  authors: Shiravi, Shiravi, Tavallaee, Ghorbani
  year: 2012
  title: Toward developing a systematic approach to generate benchmark datasets for intrusion detection
  venue: Computers & Security
  doi: 10.1016/j.cose.2011.12.012
  url: https://www.unb.ca/cic/datasets/ids.html
  checked: false
url: https://www.unb.ca/cic/datasets/ids.html
row_unit: flow
has_times: true
has_addresses: true
has_captures: true
span: June 2010, seven days
captured: ["2010-06-01", "2010-06-30"]
attacker: both
label_source: https://github.com/fkie-cad/COMIDDS/blob/HEAD/content/datasets/iscx_ids_2012.md (Activity)

layout:
  signature: [totalSourceBytes, sourceTCPFlagsDescription, appName]
  label_columns: [Label, Tag]
  roles: {time: startDateTime, end: stopDateTime, source: source, destination: destination, protocol: protocolName}
  not_features: [generated]
  clock: {day_first: false}

labels:
  Normal: {kind: benign, evidence: third_party}
  Attack:
    kind: unmapped
    reason: One label covers four scenarios of several stages each, and their counts are not confirmed.
    evidence: third_party

variants:
  - id: six-days
    label_column: Label
    published_rows: 2450324
    confirmed_by: 1
    note: The labelled flows of 12 to 17 June, as CSV. The total that is usually quoted is for seven days.
    counts:
      Normal: 2002747
      Attack: 68910

known_errors:
  - text: This is one of seven benchmarks across which a study found six design flaws, such as unclear labels.
    citation:
      authors: Flood, Engelen, Aspinall, Desmet
      year: 2024
      title: Bad Design Smells in Benchmark NIDS Datasets
      venue: IEEE EuroS&P
      doi: 10.1109/EuroSP60621.2024.00042
