format: 1
id: cse-cic-ids2018
name: CSE-CIC-IDS2018
year: 2018
summary: Ten days on a company network built in AWS, attacked from a separate network.
citation:
  authors: Sharafaldin, Habibi Lashkari, Ghorbani
  year: 2018
  title: Toward Generating a New Intrusion Detection Dataset and Intrusion Traffic Characterization
  venue: ICISSP
  doi: 10.5220/0006639801080116
  url: https://www.unb.ca/cic/datasets/ids-2018.html
url: https://www.unb.ca/cic/datasets/ids-2018.html
licence: May be redistributed, with a citation
row_unit: flow
has_times: true
has_addresses: false
has_captures: true
span: 2018-02-14 to 2018-03-02, ten days
captured: ["2018-02-14", "2018-03-02"]
attacker: outside
label_source: >-
  https://github.com/GintsEngelen/CNS2022_Code/blob/HEAD/Labelling/CICIDS2018_original_version_labelling.ipynb (cell
  7)
ground_truth: By address and time window.

layout:
  signature: [TotLen Fwd Pkts, Init Fwd Win Byts, Flow IAT Mean]
  made_by: CICFlowMeter
  networks: ["172.31."]
  label_columns: [Label]
  not_features: [Flow ID]
  clock:
    day_first: true
    afternoon_before: 7
    note: Local time on a 12-hour clock without AM or PM. As in Liu et al. 2022, hours below 7 are afternoon.

labels:
  Benign:
    kind: benign
    evidence: third_party
    source: https://github.com/fkie-cad/COMIDDS/blob/HEAD/content/datasets/cse_cic_ids2018.md (Activity)
  FTP-BruteForce:
    behaviour: ftp-password-guessing
    attempted: true
    reason: Liu et al. 2022 find that every flow is only an attempt.
    evidence: third_party
    source: &source >-
      https://github.com/GintsEngelen/CNS2022_Code/blob/HEAD/Labelling/CICIDS2018_original_version_labelling.ipynb
      (cell 2)
  SSH-Bruteforce: {behaviour: ssh-password-guessing, evidence: third_party, source: *source}
  Brute Force -Web: {behaviour: web-password-guessing, evidence: third_party}
  Brute Force -XSS:
    behaviour: cross-site-scripting
    reason: Despite the name, no password is guessed.
    evidence: third_party
  SQL Injection: {behaviour: sql-injection, evidence: third_party}
  Infilteration:
    behaviour: infiltration
    confidence: low
    reason: Liu et al. 2022 find 100,298 flows of the scan on these two days, so at most 62% of these 161,934 rows.
    aliases: [Infiltration]
    evidence: third_party
    source: >-
      https://github.com/GintsEngelen/CNS2022_Code/blob/HEAD/Labelling/CICIDS2018_original_version_labelling.ipynb
      (cell 9 and cell 10)
  Bot:
    behaviour: botnet-control-http
    reason: The authors name Zeus and Ares; Liu et al. 2022 label Ares alone.
    aliases: [Botnet]
    evidence: third_party
    source: >-
      https://github.com/GintsEngelen/CNS2022_Code/blob/HEAD/Labelling/CICIDS2018_original_version_labelling.ipynb
      (cell 11)
  DoS attacks-Hulk:
    behaviour: http-flood
    evidence: third_party
    source: &source-2 >-
      https://github.com/GintsEngelen/CNS2022_Code/blob/HEAD/Labelling/CICIDS2018_original_version_labelling.ipynb
      (cell 4)
  DoS attacks-GoldenEye:
    behaviour: http-flood
    evidence: third_party
    source: &source-3 >-
      https://github.com/GintsEngelen/CNS2022_Code/blob/HEAD/Labelling/CICIDS2018_original_version_labelling.ipynb
      (cell 3)
  DoS attacks-Slowloris: {behaviour: slow-http, evidence: third_party, source: *source-3}
  DoS attacks-SlowHTTPTest:
    behaviour: ftp-password-guessing
    attempted: true
    reason: Despite the name, Liu et al. 2022 find no slow HTTP on that day, only failed FTP guessing.
    evidence: third_party
    source: *source-2
  DDoS attacks-LOIC-HTTP:
    behaviour: http-flood
    evidence: third_party
    source: &source-4 >-
      https://github.com/GintsEngelen/CNS2022_Code/blob/HEAD/Labelling/CICIDS2018_original_version_labelling.ipynb
      (cell 5)
  DDOS attack-HOIC:
    behaviour: http-flood
    evidence: third_party
    source: >-
      https://github.com/GintsEngelen/CNS2022_Code/blob/HEAD/Labelling/CICIDS2018_original_version_labelling.ipynb
      (cell 6)
  DDOS attack-LOIC-UDP: {behaviour: packet-flood, evidence: third_party, source: *source-4}

variants:
  - id: full
    label_column: Label
    file_names: ["*-2018_TrafficForML_CICFlowMeter"]
    confirmed_by: 2
    note: >-
      The files repeat their header 59 times, which is not counted. Addresses appear in the file of 20 February
      alone.
    counts:
      Benign: 13484708
      DDOS attack-HOIC: 686012
      DDoS attacks-LOIC-HTTP: 576191
      DoS attacks-Hulk: 461912
      Bot: 286191
      FTP-BruteForce: 193360
      SSH-Bruteforce: 187589
      Infilteration: 161934
      DoS attacks-SlowHTTPTest: 139890
      DoS attacks-GoldenEye: 41508
      DoS attacks-Slowloris: 10990
      DDOS attack-LOIC-UDP: 1730
      Brute Force -Web: 611
      Brute Force -XSS: 230
      SQL Injection: 87

known_errors:
  - text: The flows labelled as SlowHTTPTest are failed FTP password guessing.
    labels: [DoS attacks-SlowHTTPTest]
    citation:
      authors: Liu, Engelen, Lynar, Essam, Joosen
      year: 2022
      title: "Error Prevalence in NIDS datasets: A Case Study on CIC-IDS-2017 and CSE-CIC-IDS-2018"
      venue: IEEE CNS
      doi: 10.1109/CNS56114.2022.9947235
  - text: Every FTP brute-force flow is only an attempt.
    labels: [FTP-BruteForce]
    citation:
      authors: Liu, Engelen, Lynar, Essam, Joosen
      year: 2022
      title: "Error Prevalence in NIDS datasets: A Case Study on CIC-IDS-2017 and CSE-CIC-IDS-2018"
      venue: IEEE CNS
      doi: 10.1109/CNS56114.2022.9947235
  - text: This is one of seven benchmarks across which a study found six design flaws, such as unclear labels.
    citation:
      authors: Flood, Engelen, Aspinall, Desmet
      year: 2024
      title: Bad Design Smells in Benchmark NIDS Datasets
      venue: IEEE EuroS&P
      doi: 10.1109/EuroSP60621.2024.00042
