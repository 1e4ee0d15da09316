"""The `gridproof` program. It takes charge of Ctrl-C before it imports the commands."""

_OBJECTS_PER_COLLECTION = 100_000


def main() -> None:
    try:
        from gridproof.core.interrupts import ended_by_ctrl_c
    except KeyboardInterrupt:
        raise SystemExit(130) from None

    with ended_by_ctrl_c():
        import atexit
        import gc

        # Imports make very many objects that live to the end, and looking through them is slow.
        gc.set_threshold(_OBJECTS_PER_COLLECTION)
        atexit.register(gc.freeze)
        from gridproof import cli

        cli.main()


if __name__ == "__main__":
    main()
