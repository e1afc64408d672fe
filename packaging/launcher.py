"""The entry point of the desktop build, whose executables also have to serve as its workers."""

import sys
from pathlib import Path

from lixtopdf.batch.worker import WORKER_FLAG

if sys.argv[1:] == [WORKER_FLAG]:
    from lixtopdf.batch.serve import serve

    serve()
else:
    from lixtopdf.cli import main

    # A desktop starts the window with the files to open, and no command.
    if Path(sys.executable).stem == "lixtopdf-window":
        sys.argv.insert(1, "gui")
    main()
