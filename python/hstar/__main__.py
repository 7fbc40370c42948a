"""`python -m hstar` is the command, for where pip's scripts are not on the path."""

from _hstar_command import main

if __name__ == "__main__":
    raise SystemExit(main())
