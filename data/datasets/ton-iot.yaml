format: 1
id: ton-iot
name: ToN-IoT
year: 2019
summary: Nine attacks on a testbed of edge, fog and cloud hosts, recorded as Zeek flows and as sensor telemetry.
citation:
  authors: Moustafa
  year: 2021
  title: >-
    A new distributed architecture for evaluating AI-based security systems at the edge: Network TON_IoT
    datasets
  venue: Sustainable Cities and Society 72, 102994
  url: https://research.unsw.edu.au/projects/toniot-datasets
url: https://research.unsw.edu.au/projects/toniot-datasets
licence: Free for academic research
row_unit: flow
has_times: true
has_addresses: true
has_captures: true
span: April 2019, ten dates
attacker: outside
label_source: >-
  https://github.com/RabadanDotDev/tfg/blob/HEAD/report/theoretical_framework/datasets_toniot.tex (a thesis's account
  of the attacks, in Spanish)

layout:
  signature: [src_ip_bytes, conn_state, dns_qclass]
  other_forms:
    - {signature: [type, fridge_temperature], row_unit: sensor reading}
    - {signature: [type, sphone_signal], row_unit: sensor reading}
    - {signature: [type, label, latitude, longitude], row_unit: sensor reading}
    - {signature: [type, FC1_Read_Input_Register], row_unit: sensor reading}
    - {signature: [type, motion_status, light_status], row_unit: sensor reading}
    - {signature: [type, thermostat_status], row_unit: sensor reading}
    - {signature: [type, label, temperature, pressure, humidity], row_unit: sensor reading}
  label_columns: [type, label]
  binary_column: label
  not_features: [uid, date, time]

labels:
  normal: {kind: benign, evidence: name_only}
  scanning:
    behaviour: port-scan-outside
    reason: >-
      Run with Nmap and Nessus. The attack machines share the victims' network, but have taken over none of its hosts.
    evidence: third_party
  password: {behaviour: password-guessing, reason: Run with Hydra and CeWL., evidence: third_party}
  injection: {behaviour: web-injection, evidence: third_party}
  xss: {behaviour: cross-site-scripting, reason: Run with XSSer and shell scripts., evidence: third_party}
  mitm: {behaviour: arp-spoofing, reason: ARP poisoning leads three kinds of interception., evidence: third_party}
  backdoor: {behaviour: backdoor, reason: Run with Metasploit., evidence: third_party}
  ransomware: {behaviour: ransomware, evidence: third_party}
  dos: {behaviour: denial-of-service, evidence: third_party}
  ddos: {behaviour: distributed-denial-of-service, evidence: third_party}
variants:
  - id: network-full
    label_column: type
    file_names: ["Network_dataset_*"]
    confirmed_by: 2
    note: The 23 processed network files.
    counts:
      scanning: 7140161
      ddos: 6165008
      dos: 3375328
      xss: 2108944
      password: 1718568
      normal: 796380
      backdoor: 508116
      injection: 452659
      ransomware: 72805
      mitm: 1052
  - id: network-train-test
    label_column: type
    has_times: false
    file_names: ["train_test_network*"]
    confirmed_by: 2
    note: One file of balanced classes, which marks no split.
    counts:
      normal: 50000
      backdoor: 20000
      ddos: 20000
      dos: 20000
      injection: 20000
      password: 20000
      ransomware: 20000
      scanning: 20000
      xss: 20000
      mitm: 1043

known_errors:
  - text: This is one of seven benchmarks across which a study found six design flaws, such as unclear labels.
    citation:
      authors: Flood, Engelen, Aspinall, Desmet
      year: 2024
      title: Bad Design Smells in Benchmark NIDS Datasets
      venue: IEEE EuroS&P
      doi: 10.1109/EuroSP60621.2024.00042
