"""Warn when the greenhouse is heading for frost. Reads one temperature a line from standard input."""

import sys

PROBE_OFFSET = 0.4
DANGER_CELSIUS = 2.0
READINGS_PER_HOUR = 6


def cooling_rate(readings: list[float]) -> float:
    """Degrees lost over the last hour."""
    last_hour = readings[-READINGS_PER_HOUR - 1 :]
    return last_hour[0] - last_hour[-1]


def frost_expected(readings: list[float], hours: int = 3) -> bool:
    """Whether the present trend reaches the danger line in time to matter."""
    return readings[-1] - max(cooling_rate(readings), 0) * hours <= DANGER_CELSIUS


if __name__ == "__main__":
    log = [float(line) - PROBE_OFFSET for line in sys.stdin if line.strip()]
    if log and frost_expected(log):
        print("Frost likely: cover the seedlings.")
