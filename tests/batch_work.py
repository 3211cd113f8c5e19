"""Functions for batch tests. Workers import them by name, which they cannot do from a test module."""

import multiprocessing
import os
import time


def slow_square(number):
    time.sleep(0.002)
    return number * number, os.getpid()


def troubled(number):
    time.sleep(0.002)
    if number == 150:
        os._exit(1)
    if number == 170:
        raise ValueError("not this one")
    return number


def span(seconds):
    start = time.time()
    time.sleep(seconds)
    return start, time.time()


def meet(path):
    """Whether another item turns up in the same folder while this one runs."""
    path.touch()
    for _ in range(2000):
        if len(list(path.parent.iterdir())) > 1:
            return True
        time.sleep(0.01)
    return False


def slow_process_kind(_):
    time.sleep(0.002)
    return type(multiprocessing.current_process()).__name__
