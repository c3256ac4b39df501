# The words from which a label such as TCP_IP-DDoS-SYN_train is read where no mapping knows it whole. Model-labelled.
# Only whole words count, in lower case and without blanks: "brute force" and "BruteForce" are both bruteforce.
format: 1

# With one of these, a label maps to nothing.
negations: ["no", not, non, anti, without, never, none, "false", fake, free, except, other, others, rest, vs,
  before, after, pre, post, blocked, protection, mitigation, prevention, defence, defense, simulated, like]
benign: [benign, normal, legitimate]
# Words that say nothing of what happened. Only these may stand beside a benign word.
neutral: [train, training, test, testing, val, validation, traffic, flow, flows, data, pcap, csv, label, class,
  final, sample, samples, baseline, monday, tuesday, wednesday, thursday, friday]
# Known words that name no behaviour by themselves: protocols, flags, targets and malware families.
context: [attack, attacks, ip, tcp, udp, icmp, arp, dns, http, https, ssh, ftp, telnet, smb, rdp, smtp, snmp, mqtt,
  coap, gre, greip, greeth, udpplain, syn, ack, psh, rst, fin, xmas, web, network, host, service, publish, connect,
  horizontal, vertical, aggressive, distributed, application, malware, bot, botnet, mirai, gafgyt, bashlite,
  server, based, iot, remote, fragmentation, rate, port, hostport]

# A label whose words come from two families maps to nothing. Within a family the first topic that fits counts,
# and one word of `narrowed` picks a more exact behaviour.
families:
  denial of service:
    - behaviour: slow-http
      sure: [slowloris, slowhttptest, slowread, slowbody, slowheaders, rudy]
    - behaviour: distributed-denial-of-service
      sure: [ddos]
      narrowed: &floods {syn: syn-flood, udp: packet-flood, udpplain: packet-flood, icmp: packet-flood,
        http: http-flood, hulk: http-flood, goldeneye: http-flood, amplification: reflection-flood}
    - behaviour: denial-of-service
      sure: [dos, denialofservice]
      narrowed: *floods
    - behaviour: distributed-denial-of-service
      weak: [flood, flooding]
      narrowed: *floods
  scanning:
    - behaviour: os-fingerprinting
      sure: [osscan, osfingerprinting, osdetection]
      weak: [fingerprinting]
    - behaviour: vulnerability-scan
      sure: [vulnerabilityscan, vulscan, vulnscan]
    - behaviour: host-sweep
      sure: [pingsweep, hostdiscovery]
    - behaviour: port-scan
      sure: [portscan, portscanning, nmap]
      weak: [scan, scanning, scanner]
      narrowed: {os: os-fingerprinting}
    - behaviour: information-gathering
      sure: [recon, reconnaissance]
  brute force:
    - behaviour: brute-force
      sure: [bruteforce]
      narrowed: {ssh: ssh-password-guessing, ftp: ftp-password-guessing, dictionary: password-guessing,
        password: password-guessing}
  injection:
    - behaviour: sql-injection
      sure: [sqli, sqlinjection]
    - behaviour: cross-site-scripting
      sure: [xss]
    - behaviour: web-injection
      sure: [commandinjection]
  interception:
    - behaviour: arp-spoofing
      sure: [arpspoofing, arpspoof, arppoisoning]
    - behaviour: interception
      sure: [mitm]
  command and control:
    - behaviour: botnet-control
      weak: [c2, cnc, beacon, beaconing]
  backdoors:
    - behaviour: backdoor
      weak: [backdoor]
  exfiltration:
    - behaviour: data-theft
      sure: [exfiltration, exfil]
      narrowed: {dns: dns-exfiltration}
  ransomware:
    - behaviour: ransomware
      sure: [ransomware]
