format: 1
id: cic-ids2017
name: CIC-IDS2017
year: 2017
summary: Five working days on a small office network, with scripted users and one or two attacks each half-day.
citation:
  authors: Sharafaldin, Habibi Lashkari, Ghorbani
  year: 2018
  title: Toward Generating a New Intrusion Detection Dataset and Intrusion Traffic Characterization
  venue: ICISSP
  doi: 10.5220/0006639801080116
  url: https://www.unb.ca/cic/datasets/ids-2017.html
url: https://www.unb.ca/cic/datasets/ids-2017.html
row_unit: flow
has_times: true
has_addresses: true
has_captures: true
span: 2017-07-03 to 2017-07-07
captured: ["2017-07-03", "2017-07-07"]
attacker: outside
label_source: https://www.unb.ca/cic/datasets/ids-2017.html (the schedule of each day)
ground_truth: By address and time window.

layout:
  signature: [Total Length of Fwd Packets, Init_Win_bytes_forward, Flow IAT Mean]
  made_by: CICFlowMeter
  networks: ["192.168.10."]
  label_columns: [Label, Attack Type]
  not_features: [Flow ID]
  clock:
    day_first: true
    afternoon_before: 7
    note: Local time on a 12-hour clock without AM or PM. As in Liu et al. 2022, hours below 7 are afternoon.

labels:
  BENIGN: {kind: benign, evidence: authors_description}
  PortScan:
    behaviour: port-scan-outside
    reason: Nmap ran against the public web server from beyond the firewall.
    evidence: authors_description
  FTP-Patator: {behaviour: ftp-password-guessing, evidence: authors_description}
  SSH-Patator: {behaviour: ssh-password-guessing, evidence: authors_description}
  Web Attack – Brute Force:
    behaviour: web-password-guessing
    confidence: medium
    reason: After correction, 74 flows carry the guessing; the rest have no attack in them.
    evidence: third_party
    source: &source >-
      https://github.com/GintsEngelen/CNS2022_Code/blob/HEAD/Labelling/CICIDS2017_original_version_labelling.ipynb
      (cell 4)
  Web Attack – XSS:
    behaviour: cross-site-scripting
    reason: After correction, 18 flows carry a script; the rest have no attack in them.
    evidence: third_party
    source: *source
  Web Attack – Sql Injection: {behaviour: sql-injection, evidence: authors_description}
  Heartbleed: {behaviour: heartbleed, evidence: authors_description}
  Infiltration:
    behaviour: trojan-callback
    reason: The scan that followed it is not under this label.
    evidence: third_party
    source: *source
  Bot: {behaviour: botnet-control-http, reason: Five inside hosts ran the Ares bot., evidence: authors_description}
  DoS Hulk: {behaviour: http-flood, evidence: authors_description}
  DoS GoldenEye: {behaviour: http-flood, evidence: authors_description}
  DoS slowloris: {behaviour: slow-http, evidence: authors_description}
  DoS Slowhttptest: {behaviour: slow-http, evidence: authors_description}
  DDoS: {behaviour: http-flood, reason: Three outside hosts flooded the web server., evidence: authors_description}

variants:
  - id: full
    label_column: Label
    file_names: ["*day-WorkingHours*.pcap_ISCX"]
    confirmed_by: 2
    note: >-
      Only the GeneratedLabelledFlows files have times and addresses. They also hold 288,602 empty lines, which
      are not counted.
    counts:
      BENIGN: 2273097
      DoS Hulk: 231073
      PortScan: 158930
      DDoS: 128027
      DoS GoldenEye: 10293
      FTP-Patator: 7938
      SSH-Patator: 5897
      DoS slowloris: 5796
      DoS Slowhttptest: 5499
      Bot: 1966
      Web Attack – Brute Force: 1507
      Web Attack – XSS: 652
      Infiltration: 36
      Web Attack – Sql Injection: 21
      Heartbleed: 11

known_errors:
  - text: >-
      CICFlowMeter cut TCP connections in the wrong place, so about a quarter of all flows are artefacts. Labels
      were given by address and time window alone.
    citation:
      authors: Engelen, Rimmer, Joosen
      year: 2021
      title: "Troubleshooting an Intrusion Detection Dataset: the CICIDS2017 Case Study"
      venue: IEEE Security and Privacy Workshops
      doi: 10.1109/SPW53761.2021.00009
  - text: 71,767 flows of the scan that follows the infiltration carry no attack label.
    labels: [BENIGN, Infiltration]
    citation:
      authors: Liu, Engelen, Lynar, Essam, Joosen
      year: 2022
      title: "Error Prevalence in NIDS datasets: A Case Study on CIC-IDS-2017 and CSE-CIC-IDS-2018"
      venue: IEEE CNS
      doi: 10.1109/CNS56114.2022.9947235
  - text: "Most web brute-force and XSS flows carry no attack: after correction 73 and 18 remain."
    labels: [Web Attack – Brute Force, Web Attack – XSS]
    citation:
      authors: Liu, Engelen, Lynar, Essam, Joosen
      year: 2022
      title: "Error Prevalence in NIDS datasets: A Case Study on CIC-IDS-2017 and CSE-CIC-IDS-2018"
      venue: IEEE CNS
      doi: 10.1109/CNS56114.2022.9947235
  - text: The captures hold duplicated and misordered packets, and some attacks ran without a correct label.
    citation:
      authors: Lanvin et al.
      year: 2023
      title: Errors in the CICIDS2017 Dataset and the Significant Differences in Detection Performances It Makes
      venue: CRiSIS
      doi: 10.1007/978-3-031-31108-6_2
  - text: This is one of seven benchmarks across which a study found six design flaws, such as unclear labels.
    citation:
      authors: Flood, Engelen, Aspinall, Desmet
      year: 2024
      title: Bad Design Smells in Benchmark NIDS Datasets
      venue: IEEE EuroS&P
      doi: 10.1109/EuroSP60621.2024.00042
