"""What a document can do to the process that reads it. Workers import this module."""

import os
import re
import time

from lixtopdf.batch.serve import watchdog


def behave(how):
    watchdog.renew()
    if how == "crash":
        os.abort()
    if how == "hang":
        re.fullmatch("(a+)+b", "a" * 99)
    if how == "swell":
        ballast = b"x" * (200 << 20)
        time.sleep(30)
        return len(ballast)
    if how == "fault":
        return {}["key"]
    if how == "print":
        os.write(1, b"noise")
    if how == "slow":
        time.sleep(0.3)
    if how == "long":
        for _ in range(6):
            time.sleep(0.25)
            watchdog.renew()
    return how


def sleep_after_noting_pid(path):
    path.with_suffix(".new").write_text(str(os.getpid()))
    path.with_suffix(".new").rename(path)
    time.sleep(30)
