"""`python -m shashki`."""

from shashki.cli import main

if __name__ == "__main__":
    main()
