"""The parts that a game supplies. They are private, so that they can grow.

A game subclasses each protocol, writes its abstract members, and inherits the rest.
"""
