format: 1
id: nf-cse-cic-ids2018-v2
name: NF-CSE-CIC-IDS2018-v2
year: 2021
summary: >-
  Flows extracted again with nProbe from the captures of CSE-CIC-IDS2018, with 43 NetFlow features and no times.
citation:
  authors: Sarhan, Layeghy, Portmann
  year: 2022
  title: Towards a Standard Feature Set for Network Intrusion Detection System Datasets
  venue: Mobile Networks and Applications
  doi: 10.1007/s11036-021-01843-0
  url: https://staff.itee.uq.edu.au/marius/NIDS_datasets/
url: https://staff.itee.uq.edu.au/marius/NIDS_datasets/
capture: cse-cic-ids2018
row_unit: flow
has_times: false
has_addresses: true
has_captures: true
span: 2018-02-14 to 2018-03-02, ten days
attacker: outside

labels_from: cse-cic-ids2018
layout:
  like: nf-unsw-nb15-v2
  networks: ["172.31."]

variants:
  - id: full
    label_column: Attack
    confirmed_by: 2
    counts:
      Benign: 16635567
      DDOS attack-HOIC: 1080858
      DoS attacks-Hulk: 432648
      DDoS attacks-LOIC-HTTP: 307300
      Bot: 143097
      Infilteration: 116361
      SSH-Bruteforce: 94979
      DoS attacks-GoldenEye: 27723
      FTP-BruteForce: 25933
      DoS attacks-SlowHTTPTest: 14116
      DoS attacks-Slowloris: 9512
      Brute Force -Web: 2143
      DDOS attack-LOIC-UDP: 2112
      Brute Force -XSS: 927
      SQL Injection: 432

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
