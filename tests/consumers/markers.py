"""Prints each LSL marker with its time on the wall clock, until the trial ends."""

import time

import pylsl

(stream,) = pylsl.resolve_byprop("name", "HanoiLab", timeout=30)
assert (stream.type(), stream.channel_count(), stream.nominal_srate()) == ("Markers", 1, 0)
inlet = pylsl.StreamInlet(stream)
inlet.open_stream(timeout=30)
correction = inlet.time_correction(timeout=30)
print("listening", flush=True)
code = None
while code != 2:
    (code,), stamp = inlet.pull_sample(timeout=30)
    print(code, stamp + correction + time.time() - pylsl.local_clock(), flush=True)
