# The usual names of columns, best first. Case, blanks, dots, dashes and underscores do not matter.
# They cover CICFlowMeter, nProbe's NetFlow v2 and v3, Zeek, Argus, UNSW-NB15, nfdump, tshark, NFStream,
# Suricata and plain English. A dataset's own oddities belong in the layout of its file in datasets/.
format: 1

# "a + b" adds two columns, and "a | b" takes the first that is filled.
# A name gives a role only where the column's values fit it.
roles:
  # Suricata's timestamp is when it logged a flow, about a minute after the end.
  time: [flow.start | timestamp, ts, stime, start time, flow start milliseconds, bidirectional first seen ms,
    flow start time, date first seen, date flow start, first seen, start, start ts, start date time,
    frame.time_epoch, frame.time_utc, frame.time, first switched, t_first, first, date time, time, utc time,
    event time, epoch, unix time, time start, frame.time_relative, elapsed, elapsed time, date]
  end: [end time, ltime, last time, flow end milliseconds, bidirectional last seen ms, flow end, flow end time,
    date last seen, last seen, end, end ts, te, stop date time, stop time, last switched, time end, t_last, last]
  alert_time: [alert time, alert timestamp, alert ts, alerted at, detection time, detected at]
  source: [source ip, src ip, ipv4 src addr | ipv6 src addr, src4_addr | src6_addr,
    id.orig_h, src addr, saddr, src ip addr, sa, ip.src | ipv6.src, ip.src_host | ipv6.src_host,
    source address, src address, source ip address, src ip zeek, src host, source host,
    scr ip, source, src, _ws.col.source, client ip, attacker ip, attacker]
  destination: [destination ip, dst ip, dest ip, ipv4 dst addr | ipv6 dst addr, dst4_addr | dst6_addr,
    id.resp_h, dst addr, daddr, dst ip addr, da,
    ip.dst | ipv6.dst, ip.dst_host | ipv6.dst_host,
    destination address, dst address, destination ip address, dest ip zeek, dst host,
    destination host, des ip, destination, dst, dest, _ws.col.destination, server ip,
    victim ip, victim]
  source_port: [source port, src port, l4 src port, id.orig_p, sport, src pt, sp, src port zeek, scr port,
    tcp.srcport | udp.srcport]
  destination_port: [destination port, dst port, dest port, l4 dst port, id.resp_p, dport, dsport, dst pt, dp,
    dest port zeek, des port, tcp.dstport | udp.dstport, port]
  protocol: [protocol, proto, protocol type, pr, ip.proto | tcp.dstport | udp.dstport | ipv6.nxt | _ws.col.protocol]
  duration: [flow duration, flow duration milliseconds, bidirectional duration ms, duration, dur, td, duration s,
    duration sec, duration seconds, duration ms, duration us, flow.age]
  bytes: [bytes, tot bytes, total bytes, bidirectional bytes, in bytes + out bytes, sbytes + dbytes,
    orig ip bytes + resp ip bytes, orig bytes + resp bytes, src bytes + dst bytes, ibyt + obyt,
    total length of fwd packets + total length of bwd packets, totlen fwd pkts + totlen bwd pkts,
    total length of fwd packet + total length of bwd packet, flow.bytes_toserver + flow.bytes_toclient,
    fwd pkts payload.tot + bwd pkts payload.tot, fwd bytes + bwd bytes, bytes in + bytes out,
    bytes sent + bytes received, total length of fwd packets, in bytes, ibyt, frame.len, ip.len, length]
  packets: [packets, pkts, tot pkts, total packets, bidirectional packets, in pkts + out pkts, spkts + dpkts,
    orig pkts + resp pkts, src pkts + dst pkts, ipkt + opkt, total fwd packets + total backward packets,
    tot fwd pkts + tot bwd pkts, total fwd packet + total bwd packets, flow.pkts_toserver + flow.pkts_toclient,
    fwd pkts tot + bwd pkts tot, fwd packets + bwd packets, packets in + packets out, in packets + out packets,
    total fwd packets, in pkts, ipkt, in packets]
  forward_bytes: [in bytes, sbytes, orig bytes, src bytes, src2dst bytes, ibyt, total length of fwd packets,
    totlen fwd pkts, total length of fwd packet, flow.bytes_toserver, fwd pkts payload.tot, fwd bytes, bytes sent]
  backward_bytes: [out bytes, dbytes, resp bytes, dst bytes, dst2src bytes, obyt, total length of bwd packets,
    totlen bwd pkts, total length of bwd packet, flow.bytes_toclient, bwd pkts payload.tot, bwd bytes,
    bytes received]
  # The mean time between a flow's packets.
  forward_gap: [src to dst iat avg, fwd iat mean, sintpkt, sinpkt, src2dst mean piat ms]
  backward_gap: [dst to src iat avg, bwd iat mean, dintpkt, dinpkt, dst2src mean piat ms]
  campaign: [campaign, campaign id, campaign name]
  run: [attack run]

# tshark keeps each transport's ports apart, so a filled one tells the protocol.
protocol_by_port: {tcp.dstport: tcp, udp.dstport: udp}

# The day, where the time column holds only the time of day.
dates: [date, day]

# Durations and gaps are usually in seconds unless listed. The first entry that fits counts, and `beside` limits
# one to files with such a column. Where the name has not `stated` the unit, the values can overrule it.
time_units:
  - {seconds: 1, columns: [flow duration], beside: [fwd pkts tot, header length]}
  - {seconds: 0.000001, columns: [flow duration, fwd iat mean, bwd iat mean]}
  - {seconds: 0.000001, stated: true, columns: [duration us]}
  - {seconds: 1, stated: true, columns: [duration s, duration sec, duration seconds, flow.age]}
  - seconds: 0.001
    stated: true
    columns: [flow duration milliseconds, src to dst iat avg, dst to src iat avg, sintpkt, sinpkt, dintpkt, dinpkt,
      bidirectional duration ms, src2dst mean piat ms, dst2src mean piat ms, duration ms]
# A role's amount a second. The amount over this rate is the duration in seconds.
rates:
  packets: [flow packets/s, flow pkts/s, flow pkts per sec, packets per second, pps]
  bytes: [flow bytes/s, flow byts/s, bytes per second]

# Names that mean a label, the more particular first. Any other name that starts or ends with "label" follows.
labels: [attack type, attack cat, attack name, detailed label, attack category, attack class, attack subcategory,
  sub label, multiclass label, label multiclass, label technique, label tactic, label, labels, attack, class,
  true label, ground truth, y true, truth, class label, traffic category, is attack, is malicious, binary label,
  label binary, malicious, attack flag, att flag, true class, actual class, actual label]
# Names that mean a label only where the values bear it out.
possible_labels: [subcategory, sub cat, activity, technique, technique id, type, category, cat, tactic, stage,
  target, outcome, result, y, actual, anomaly, traffic type, threat, family]
# A name with one of these words may be a flag or a one-hot column, as attack_detected and attack_cat_DoS are.
label_words: [attack, attacks, malicious, anomaly, anomalous, intrusion, class, category]
not_labels: [flow label, ipv6 flow label, mpls label, mpls top label]
# What a binary label holds.
benign_flags: ["0", "false", "no", benign, normal]
attack_flags: ["1", "true", "yes", attack, malicious, anomaly, anomalous, abnormal]
benign_words: [benign, normal]
# Written by `attackmap label`.
own_labels: {label: attack_label, tactic: attack_tactic, technique: attack_technique, run: attack_run}

# Never features.
ids: [id, flow id, uid, uuid, index, idx, row id, row, record id, sample id, session id,
  no., frame.number, pkseqid, community id,
  src mac, dst mac, smac, dmac, eth.src, eth.dst, src2dst first seen ms, src2dst last seen ms,
  dst2src first seen ms, dst2src last seen ms, frame.time_relative]

# Words in the names of a model's outputs, which are never features either. `flags` are whole names, and a word
# of `about` makes a column one about the predictions.
outputs:
  predicted: [pred, preds, predict, predicted, prediction, predictions, ypred, yhat, hat]
  probability: [prob, probs, proba, probas, probability, probabilities, logit, logits, softmax]
  score: [score, scores, yscore, confidence]
  model: [model, detector, classifier, ml, rf, forest, xgb, xgboost, lgbm, lightgbm, svm, mlp, knn, cnn, lstm, nn,
    autoencoder, ae, outlier, decision]
  flags: [flagged, detected, alert, alerted, is alert, verdict, decision]
  about: [time, timestamp, latency, ms, correct, ok, error, confidence, conf, count, pct]

# A table of labels and their counts. Where it has several of these, a total wins. `sizes` are also features' names.
counts: [total, count, counts, rows, n, flows, records, samples, instances, frequency, freq, support, number,
  row count, flow count, sample count, number of rows, number of flows, number of records, number of samples,
  number of instances, no. of records, no. of samples, no. of instances, num rows, num flows, num samples,
  n rows, n flows, n samples, number of events, occurrences, alerts]
sizes: [len, size]
shares: [percent, percentage, share, proportion, ratio, fraction, pct]
splits: [train, training, test, testing, valid, validation]
totals: [total, totals, sum, all, grand total, overall]

# Model results. These names are written folded, in lower case and without blanks or punctuation.
results:
  truth: ["true", truth, actual, gt, ytrue, ytest, real, reference, groundtruth]
  index: [index, idx, row, rowid, id]
  # Columns that tell the models or folds of one file apart.
  groups: [model, modelname, classifier, detector, algorithm, method, approach, fold, cvfold, seed, split, regime,
    testregime, testset, experiment, setting, config, variant, modelid, foldid, randomseed, randomstate, repeat,
    repetition, round]
  # Those of them under which one model tests the same rows again, or other rows.
  seeds: [seed, randomseed, randomstate, repeat, repetition]
  folds: [fold, cvfold, foldid]
  # Rows and columns that are no class.
  summaries: [accuracy, aggregate, macroavg, weightedavg, microavg, samplesavg, avgtotal, macroaverage, weightedaverage,
    microaverage, macro, weighted, average, avg, mean, total, totals, overall, all, sum, grandtotal]
  # So is a row whose name starts or ends with one of these words, unless it is a known label.
  summary_words: [avg, average, mean, macro, micro, weighted, total, overall, all]
  classes: [label, class, classname, attack, attacktype, attackname, attacklabel, truelabel, attackcat,
    attackcategory, category, technique, type, name, family, tactic, labelid, classid, classindex]
  support: [support, count, n, rows, samples, nsamples, instances, flows, packets, alerts, total, testsamples,
    testcount, size]
  detected: [detected, flagged, caught, alerted, ndetected]
  missed: [missed, undetected, nmissed]
  f1: [f1score, f1, fmeasure, fscore]
  # With one of these words, a column stands beside a recall without being one.
  about_recall: [std, sd, se, ci, low, lower, high, upper, min, max, delta, diff, difference, gain, change, drop,
    improvement, δ]
  # The counts of a confusion matrix that has a row for each cell.
  cell_counts: [count, counts, cnt, n, num, rows, freq, frequency, support, samples, value, size, len]
  class_lists: [classnames, targetnames, classes, labels]
  outcomes:
    tp: [tp, truepositive, truepositives]
    fn: [fn, falsenegative, falsenegatives]
    fp: [fp, falsepositive, falsepositives]
    tn: [tn, truenegative, truenegatives]

# A schedule's fields, folded, and the columns that it may have beside them.
schedule:
  start: [start, starttime, begin, began, started, from]
  end: [end, endtime, stop, stoptime, ended, finish, finished, until, to]
  attacker: [attacker, attackers, attackerip, attackerips, source, sourceip, src, srcip]
  victim: [victim, victims, victimip, victimips, target, targets, targetip, destination, destinationip, dst, dstip]
  technique: [techniqueid, technique, attacktechnique]
  tactic: [tacticid, tactic, attacktactic]
  label: [label, attacklabel]
  run: [run, runid, attackrun]
  port: [port, ports, victimport, destinationport, dstport, dport]
  protocol: [protocol, protocols, proto]
  campaign: [campaign, campaignid, scenario]
  date: [date]
  format: [scheduleformat]
remarks: [note, notes, comment, comments, when, hosts]
