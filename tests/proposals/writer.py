"""A process that appends to one skill until it is killed, and prints each rule once it is acknowledged."""

import itertools
import os
import sys

from skill_workshop_mcp.config import load_settings
from tests.proposals.driver import Driver, bullet

with Driver(load_settings(), max_pending=200) as shop:
    for count in itertools.count():
        proposal = shop.write(bullet(f"Rule {sys.argv[1]}.{count}."))
        os.write(sys.stdout.fileno(), f"{proposal.change.body}\n".encode())
