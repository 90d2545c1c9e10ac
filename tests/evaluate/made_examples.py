"""The built-in tables that are made of seeded noise: python -m tests.evaluate.made_examples

`RandomState` keeps its stream in every version of NumPy.
"""

from pathlib import Path

import numpy as np
import pandas as pd

FOLDER = Path(__file__).parents[2] / "dtviz/tables/examples"


def moons(seed=5, rows=400):
    random, lower = np.random.RandomState(seed), np.arange(rows) % 2
    angle, noise = random.uniform(0, np.pi, rows), random.normal(0, 0.3, (2, rows))
    x = np.where(lower, 1 - np.cos(angle), np.cos(angle)) + noise[0]
    y = np.where(lower, 0.5 - np.sin(angle), np.sin(angle)) + noise[1]
    moon = np.where(lower, "Lower", "Upper")
    return pd.DataFrame({"x": x.round(2), "y": y.round(2), "Moon": moon})


def sine(seed=7, rows=120):
    random = np.random.RandomState(seed)
    x = random.uniform(0, 2 * np.pi, rows).round(2)
    return pd.DataFrame({"x": x, "y": (np.sin(x) + random.normal(0, 0.35, rows)).round(2)})


def fraud(seed=1, rows=800):
    """Large payments far from home are the riskiest, yet most of those are honest too."""
    random = np.random.RandomState(seed)
    amount, distance = (1 + random.beta(1.3, 2.2, (2, rows)) * [[900], [400]]).astype(int)
    risk = 0.01 + 0.33 / (1 + np.exp((430 - amount) / 40)) / (1 + np.exp((150 - distance) / 20))
    is_fraud = np.where(random.rand(rows) < risk, "Yes", "No")
    return pd.DataFrame({"Amount": amount, "Distance": distance, "Fraud": is_fraud})


MADE = {"moons": moons, "sine": sine, "fraud": fraud}

if __name__ == "__main__":
    for key, make in MADE.items():
        make().to_csv(FOLDER / f"{key}.csv", index=False, lineterminator="\n")
