"""What researchers run today: pandas, then scikit-learn's classification report."""

import sys

import pandas as pd
from sklearn.metrics import classification_report

frame = pd.read_csv(sys.argv[1])
print(classification_report(frame["label"], frame["prediction"], zero_division=0))
