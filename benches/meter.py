"""`meter.py LOG PROGRAM [ARGUMENT...]` runs a program, and appends its CPU seconds and peak KiB to the log.

GNU time counts hundredths of a second, which is too coarse for a provider. No peak is below this
script's own, so it imports little.
"""

import os
import sys

log, *command = sys.argv[1:]
_, status, usage = os.wait4(os.posix_spawnp(command[0], command, os.environ), 0)
with open(log, "a") as file:
    print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss, file=file)
sys.exit(os.waitstatus_to_exitcode(status))
