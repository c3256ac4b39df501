format: 1
id: unsw-nb15
name: UNSW-NB15
year: 2015
summary: Nine classes of attack and ordinary traffic, all made by an IXIA PerfectStorm traffic generator.
citation:
  authors: Moustafa, Slay
  year: 2015
  title: "UNSW-NB15: a comprehensive data set for network intrusion detection systems (UNSW-NB15 network data set)"
  venue: MilCIS
  doi: 10.1109/MilCIS.2015.7348942
  url: https://research.unsw.edu.au/projects/unsw-nb15-dataset
url: https://research.unsw.edu.au/projects/unsw-nb15-dataset
licence: Free for academic research
row_unit: flow
has_times: true
has_addresses: true
has_captures: true
span: 2015, three calendar days
attacker: outside
label_source: >-
  https://github.com/oshoyemi/project/blob/HEAD/UNSW-NB15_LIST_EVENTS.csv (a copy of the authors' event list)
ground_truth: By matching flows to the generator's list of strikes.

layout:
  signature: [sttl, ct_state_ttl, ct_dst_sport_ltm]
  label_columns: [attack_cat, label]
  binary_column: label
  not_features: [id]
  headerless:
    - [srcip, sport, dstip, dsport, proto, state, dur, sbytes, dbytes, sttl, dttl, sloss, dloss, service, Sload,
      Dload, Spkts, Dpkts, swin, dwin, stcpb, dtcpb, smeansz, dmeansz, trans_depth, res_bdy_len, Sjit, Djit,
      Stime, Ltime, Sintpkt, Dintpkt, tcprtt, synack, ackdat, is_sm_ips_ports, ct_state_ttl, ct_flw_http_mthd,
      is_ftp_login, ct_ftp_cmd, ct_srv_src, ct_srv_dst, ct_dst_ltm, ct_src_ltm, ct_src_dport_ltm,
      ct_dst_sport_ltm, ct_dst_src_ltm, attack_cat, label]

labels:
  Normal:
    kind: benign
    evidence: third_party
    source: https://github.com/fkie-cad/COMIDDS/blob/HEAD/content/datasets/unsw_nb15.md (Activity)
  Reconnaissance:
    behaviour: port-scan-outside
    reason: The generator's probes come from a separate network.
    evidence: authors_description
  Analysis:
    behaviour: mixed-web-probing
    reason: In the authors' event list, 2,055 of its 2,677 rows are port scans.
    evidence: authors_description
  Fuzzers: {behaviour: fuzzing-outside, evidence: authors_description}
  Exploits:
    reading: [TA0001/T1190, TA0002/T1203]
    alternatives: [[TA0001/T1190], [TA0002/T1203], [TA0001/T1190, TA0001/T1189]]
    confidence: medium
    reason: >-
      In the authors' event list, 41% of its events hit browsers, clients or Office documents, and the rest servers.
    evidence: authors_description
  Generic:
    behaviour: unspecified-strike
    reason: >-
      The authors define it as an attack on block ciphers. Their event list files over 99% of it under the generator's
      name and the rest under SIP, SMTP, TFTP and HTTP; 96% of its testing rows are DNS.
    evidence: authors_description
  Shellcode: {behaviour: shellcode, evidence: authors_description}
  Backdoor: {behaviour: backdoor, aliases: [Backdoors], evidence: authors_description}
  Worms: {behaviour: worm-outside, evidence: authors_description}
  DoS:
    behaviour: denial-of-service
    reason: >-
      The authors' event list files its strikes by the protocol or program that they hit, such as RDP or a browser.
    evidence: authors_description

variants:
  - id: full
    label_column: attack_cat
    file_names: ["UNSW-NB15_[1-4].csv*"]
    published_rows: 2540044
    confirmed_by: 2
    note: >-
      Four files without a header. Three benign rows occur twice where the files join, so the authors quote
      three fewer.
    meanings:
      "": {kind: benign, reason: The full files leave the category of benign rows empty., evidence: name_only}
    counts:
      "": 2218764
      Generic: 215481
      Exploits: 44525
      Fuzzers: 24246
      DoS: 16353
      Reconnaissance: 13987
      Analysis: 2677
      Backdoor: 1795
      Shellcode: 1511
      Backdoors: 534
      Worms: 174
  - id: training
    label_column: attack_cat
    has_times: false
    has_addresses: false
    file_names: ["UNSW_NB15_training-set*"]
    confirmed_by: 2
    note: Some mirrors swap the names of the training and testing files.
    counts:
      Normal: 56000
      Generic: 40000
      Exploits: 33393
      Fuzzers: 18184
      DoS: 12264
      Reconnaissance: 10491
      Analysis: 2000
      Backdoor: 1746
      Shellcode: 1133
      Worms: 130
  - id: testing
    label_column: attack_cat
    has_times: false
    has_addresses: false
    file_names: ["UNSW_NB15_testing-set*"]
    confirmed_by: 2
    counts:
      Normal: 37000
      Generic: 18871
      Exploits: 11132
      Fuzzers: 6062
      DoS: 4089
      Reconnaissance: 3496
      Analysis: 677
      Backdoor: 583
      Shellcode: 378
      Worms: 44

known_errors:
  - text: Identical flows occur several times, under different attack categories.
    citation:
      authors: Goldschmidt, Chudá
      year: 2025
      title: "Network Intrusion Datasets: A Survey, Limitations, and Recommendations"
      venue: Computers & Security
      doi: 10.1016/j.cose.2025.104510
  - text: This is one of seven benchmarks across which a study found six design flaws, such as unclear labels.
    citation:
      authors: Flood, Engelen, Aspinall, Desmet
      year: 2024
      title: Bad Design Smells in Benchmark NIDS Datasets
      venue: IEEE EuroS&P
      doi: 10.1109/EuroSP60621.2024.00042
