"""Makes a deprecated call in our own code an error, in every process that a test starts.

PYTHONWARNINGS cannot say this, since it names modules only one by one.
"""

import warnings

for category in (DeprecationWarning, PendingDeprecationWarning, FutureWarning):
    warnings.filterwarnings("error", category=category, module=r"nnlecture(\.|$)")
