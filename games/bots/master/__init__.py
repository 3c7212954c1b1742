"""The methods that only the master uses.

Every module but `config` and `endgame` needs NumPy, and is imported only by a process that thinks for a master.
"""

import os

# The matrices are small, so more threads would only take cores from the server. This must be set before NumPy loads.
for _library in ("OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
    os.environ.setdefault(_library, "1")
