format: 1
id: nf-cse-cic-ids2018-v3
name: NF-CSE-CIC-IDS2018-v3
year: 2025
summary: >-
  Flows extracted again with nProbe from the captures of CSE-CIC-IDS2018, with 53 NetFlow features, among them
  start and end times.
citation:
  authors: Luay et al.
  year: 2025
  title: Temporal Analysis of NetFlow Datasets for Network Intrusion Detection Systems
  venue: arXiv:2503.04404
  url: https://staff.itee.uq.edu.au/marius/NIDS_datasets/
url: https://staff.itee.uq.edu.au/marius/NIDS_datasets/
capture: cse-cic-ids2018
row_unit: flow
has_times: true
has_addresses: true
has_captures: true
span: 2018, eleven calendar days
captured: ["2018-01-01", "2018-12-31"]
attacker: outside

labels_from: cse-cic-ids2018
layout:
  like: nf-unsw-nb15-v3
  networks: ["172.31."]

variants:
  - id: full
    label_column: Attack
    confirmed_by: 2
    note: The paper groups these labels into six attack classes.
    counts:
      Benign: 17514626
      DDOS_attack-HOIC: 1032311
      FTP-BruteForce: 386720
      DDoS_attacks-LOIC-HTTP: 288589
      Bot: 207703
      SSH-Bruteforce: 188474
      Infilteration: 188152
      DoS_attacks-SlowHTTPTest: 105550
      DoS_attacks-Hulk: 100076
      DoS_attacks-GoldenEye: 61300
      DoS_attacks-Slowloris: 36040
      DDOS_attack-LOIC-UDP: 3450
      Brute_Force_-Web: 1618
      Brute_Force_-XSS: 480
      SQL_Injection: 440

known_errors:
  - text: >-
      In CSE-CIC-IDS2018, whose ground truth this set takes over, SlowHTTPTest is failed FTP password guessing
      and FTP brute force is only attempted.
    labels: [DoS attacks-SlowHTTPTest, FTP-BruteForce]
    citation:
      authors: Liu, Engelen, Lynar, Essam, Joosen
      year: 2022
      title: "Error Prevalence in NIDS datasets: A Case Study on CIC-IDS-2017 and CSE-CIC-IDS-2018"
      venue: IEEE CNS
      doi: 10.1109/CNS56114.2022.9947235
