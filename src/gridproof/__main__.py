"""The `gridproof` program. It takes charge of Ctrl-C before it imports the commands."""


def main() -> None:
    try:
        from gridproof.core.interrupts import ended_by_ctrl_c
    except KeyboardInterrupt:
        raise SystemExit(130) from None

    with ended_by_ctrl_c():
        from gridproof import cli

        cli.main()


if __name__ == "__main__":
    main()
