format: 1
domain: ics
labels:
  idle: benign
  setpoint: T0836
rules:
  attempted-recon: [T0846]
  1000002: T0836
