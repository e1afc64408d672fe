"""Makes `python -m lixtopdf` the command line."""

from lixtopdf.cli import main

if __name__ == "__main__":
    main()
