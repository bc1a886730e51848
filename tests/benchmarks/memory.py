"""Peak memory of this process."""

import re
import resource
from pathlib import Path


def peak_megabytes():
    status = Path("/proc/self/status")
    if status.exists():  # Linux's getrusage would count the parent's peak as well
        return int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1]) / 2**10
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
