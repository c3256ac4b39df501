format: 1
id: bot-iot
name: BoT-IoT
year: 2018
summary: >-
  Four Kali hosts scan, flood and rob simulated IoT services on their own subnet. Replies carry the attack's
  label too.
citation:
  authors: Koroniotis, Moustafa, Sitnikova, Turnbull
  year: 2019
  title: >-
    Towards the Development of Realistic Botnet Dataset in the Internet of Things for Network Forensic
    Analytics: Bot-IoT Dataset
  venue: Future Generation Computer Systems 100, 779-796
  url: https://research.unsw.edu.au/projects/bot-iot-dataset
url: https://research.unsw.edu.au/projects/bot-iot-dataset
licence: Free for academic research
row_unit: flow
has_times: true
has_addresses: true
has_captures: true
span: 2018-05-15 to 2018-06-19, six days
attacker: outside
label_source: >-
  https://github.com/RabadanDotDev/tfg/blob/HEAD/report/theoretical_framework/datasets_botiot.tex (a thesis's account
  of the attacks, in Spanish)
ground_truth: By the pair of addresses, so replies and all else between attacker and victim carry the attack's label.

layout:
  signature: [stddev, srate, drate, seq]
  label_columns: [subcategory, category, attack]
  qualifiers: {subcategory: category}
  binary_column: attack
  not_features: [pkSeqID, seq, srcid, record, smac, dmac]
  headerless:
    - [pkSeqID, stime, flgs, proto, saddr, sport, daddr, dport, pkts, bytes, state, ltime, seq, dur, mean,
      stddev, smac, dmac, sum, min, max, soui, doui, sco, dco, spkts, dpkts, sbytes, dbytes, rate, srate, drate,
      attack, category, subcategory]

labels:
  Normal: {kind: benign, aliases: [Normal/Normal], evidence: name_only}
  # Subcategories, with their category where it is needed
  Service_Scan:
    behaviour: port-scan-outside
    reason: >-
      Run with Nmap and hping3. The attack machines share the victims' network, but have taken over none of its hosts.
    aliases: [Reconnaissance/Service_Scan]
    evidence: third_party
  OS_Fingerprint:
    behaviour: os-fingerprinting-outside
    reason: >-
      Run with Nmap and xprobe2. The attack machines share the victims' network, but have taken over none of its
      hosts.
    aliases: [Reconnaissance/OS_Fingerprint]
    evidence: third_party
  Keylogging: {behaviour: keylogging, aliases: [Theft/Keylogging], evidence: third_party}
  Data_Exfiltration:
    behaviour: exfiltration-over-control
    confidence: medium
    reason: 93% of its flows run from one Kali host to the SSH port of the server.
    aliases: [Theft/Data_Exfiltration]
    evidence: data
    source: >-
      https://github.com/Harshitha-Nagapudi/AOS_project.Nagapudi/blob/HEAD/Data_exfiltration.csv (a copy of the
      published file)
  DoS/TCP: {behaviour: syn-flood, reason: &reason Run with hping3 from one host., evidence: third_party}
  DDoS/TCP: {behaviour: syn-flood, reason: &reason-2 Run with hping3 from several hosts., evidence: third_party}
  DoS/UDP: {behaviour: packet-flood, reason: *reason, evidence: third_party}
  DDoS/UDP: {behaviour: packet-flood, reason: *reason-2, evidence: third_party}
  DoS/HTTP: {behaviour: http-flood, reason: Run with GoldenEye from one host., evidence: third_party}
  DDoS/HTTP: {behaviour: http-flood, reason: Run with GoldenEye from several hosts., evidence: third_party}
  TCP: {behaviour: syn-flood, reason: &reason-3 The label joins DoS and DDoS., evidence: third_party}
  UDP: {behaviour: packet-flood, reason: *reason-3, evidence: third_party}
  HTTP: {behaviour: http-flood, reason: *reason-3, evidence: third_party}
  # Categories
  Reconnaissance:
    behaviour: port-scan-outside
    reason: The attack machines share the victims' network, but have taken over none of its hosts.
    evidence: third_party
  Theft:
    behaviour: keylogging
    alternatives: [[TA0009/T1056.001, TA0010/T1041]]
    confidence: medium
    reason: By the counts of both columns, 93% of this category is keylogging and the rest is exfiltration.
    aliases: [Information theft]
    evidence: third_party
  DoS: {behaviour: denial-of-service, evidence: third_party}
  DDoS: {behaviour: distributed-denial-of-service, evidence: third_party}
variants:
  - id: full-category-subcategory
    label_column: subcategory
    confirmed_by: 2
    note: Each label is a category and a subcategory, as in Table 5 of the paper. The 74 files have no header.
    counts:
      DoS/UDP: 20659491
      DDoS/TCP: 19547603
      DDoS/UDP: 18965106
      DoS/TCP: 12315997
      Reconnaissance/Service_Scan: 1463364
      Reconnaissance/OS_Fingerprint: 358275
      DoS/HTTP: 29706
      DDoS/HTTP: 19771
      Normal/Normal: 9543
      Theft/Keylogging: 1469
      Theft/Data_Exfiltration: 118
  - id: full-category
    label_column: category
    confirmed_by: 2
    counts:
      DDoS: 38532480
      DoS: 33005194
      Reconnaissance: 1821639
      Normal: 9543
      Theft: 1587
  - id: full-subcategory
    label_column: subcategory
    confirmed_by: 2
    counts:
      UDP: 39624597
      TCP: 31863600
      Service_Scan: 1463364
      OS_Fingerprint: 358275
      HTTP: 49477
      Normal: 9543
      Keylogging: 1469
      Data_Exfiltration: 118
  - id: 5-percent-category
    label_column: category
    confirmed_by: 2
    note: The authors' extract of 5%.
    counts:
      DDoS: 1926624
      DoS: 1650260
      Reconnaissance: 91082
      Normal: 477
      Theft: 79
  - id: 5-percent-subcategory
    label_column: subcategory
    confirmed_by: 1
    note: The authors' extract of 5%.
    counts:
      UDP: 1981230
      TCP: 1593180
      Service_Scan: 73168
      OS_Fingerprint: 17914
      HTTP: 2474
      Normal: 477
      Keylogging: 73
      Data_Exfiltration: 6

known_errors:
  - text: This is one of seven benchmarks across which a study found six design flaws, such as unclear labels.
    citation:
      authors: Flood, Engelen, Aspinall, Desmet
      year: 2024
      title: Bad Design Smells in Benchmark NIDS Datasets
      venue: IEEE EuroS&P
      doi: 10.1109/EuroSP60621.2024.00042
