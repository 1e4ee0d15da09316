"""How a search comes by its drafts: a first one for a scene, and then one change at a time."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from gridproof.core.options import Span
from gridproof.core.random import Random
from gridproof.rockets.designer.compose.briefs import SKETCH, Brief
from gridproof.rockets.designer.compose.groups import Group, group_of, new_group, nudged
from gridproof.rockets.designer.compose.pen import Pen, Scene
from gridproof.rockets.designer.compose.site import Site
from gridproof.rockets.designer.compose.themes import THEMES
from gridproof.rockets.designer.review.marks import CAT, GAP, HOLE, MOUSE, ROCKET, WALL, Mark
from gridproof.rockets.designer.settings import DesignSettings

Draft = tuple[Group, ...]
_MOST_GROUPS = {MOUSE: 3, CAT: 6, ROCKET: 2, HOLE: 3, GAP: 2, WALL: 6}
_FIRST_CHANGES = 2
"""A variation starts this far from its original, so that no two go the same way."""


class Mover:
    def __init__(self, settings: DesignSettings, brief: Brief, random: Random) -> None:
        self._brief, self._random, self._is_variation = brief, random, bool(settings.like)
        self._kept = settings.sketch.marks if settings.sketch else frozenset()
        scene = _scene(settings, brief, random)
        loose = scene.marks - self._kept if settings.like else frozenset()
        loose = frozenset(mark for mark in loose if mark.kind not in (WALL, GAP))
        self.site = Site(scene._replace(marks=scene.marks - loose))
        self._given = tuple(group_of(one[0].kind, one, (), self.site) for one in _clusters(loose))
        self._taken = {m[1:3] for m in self.site.marks if m.kind not in (WALL, GAP)}
        self._has = Counter(mark.kind for mark in self.site.marks)
        self._has[GAP] //= 2
        is_crowd = brief.counts[MOUSE].low > 4 and not settings.like
        self._most = _MOST_GROUPS | ({MOUSE: 1 + (settings.mice.low > 4)} if is_crowd else {})
        self._kinds = (MOUSE, ROCKET, WALL, WALL, CAT, CAT, CAT, *brief.extras)

    def fresh(self) -> Draft:
        draft = self._given
        for _ in range(_FIRST_CHANGES * self._is_variation):
            draft = self.changed(draft, ())
        for kind, span in self._brief.counts.items():
            if self._count(kind, draft) < span.low:
                draft += (self._new(kind, draft),)
        return draft

    def changed(self, draft: Draft, idle: Sequence[Mark]) -> Draft:
        """Pieces that are known to be `idle` are the likeliest to go."""
        random, roll = self._random, self._random.below(20)
        if idle and roll < 6:
            return self._without(draft, random.choice(idle), is_replaced=roll < 4)
        if roll % 4 == 0 or not draft:
            kind = random.choice(self._kinds)
            has_room = kind == WALL or self._count(kind, draft) < self._brief.counts[kind].high
            if has_room and sum(group.kind == kind for group in draft) < self._most[kind]:
                return (*draft, self._new(kind, draft))
        if not draft:
            return draft
        place = random.below(len(draft))
        group, others = draft[place], draft[:place] + draft[place + 1 :]
        if roll in (7, 9):
            return others
        if roll < 14 and group.kind != GAP:
            return (*others, nudged(group, self.site, random))
        return (*others, self._new(group.kind, others))

    def laid_out(self, draft: Draft) -> set[Mark] | None:
        """All of its marks. None if two pieces share a tile, or a wall of the sketch is gone."""
        marks, taken, toggled = set(self.site.marks), set(self._taken), set[Mark]()
        for group in draft:
            if not group.marks or not taken.isdisjoint(group.tiles):
                return None
            taken |= group.tiles
            (toggled if group.kind == WALL else marks).update(group.marks)
        return marks ^ toggled if self._kept.isdisjoint(toggled) else None

    def _count(self, kind: str, draft: Draft) -> int:
        own = [group for group in draft if group.kind == kind]
        return self._has[kind] + sum(len(one.tiles) or len(one.marks) // 2 for one in own)

    def _new(self, kind: str, others: Draft) -> Group:
        """A group that brings its kind up to the brief, or some way towards it."""
        if kind == WALL:
            return new_group(kind, Span(1, 1), self.site, self._random)
        has, side = self._count(kind, others), max(self._brief.size)
        low, high = (max(1, count - has) for count in self._brief.counts[kind])
        if kind in (HOLE, GAP):
            high = min(high, max(low, self._random.choice((1, 2, 4, side))))
        if kind == CAT and self._random.below(2):
            low, high = 1, min(high, 4)
        return new_group(kind, Span(low, high), self.site, self._random)

    def _without(self, draft: Draft, piece: Mark, is_replaced: bool) -> Draft:
        groups = []
        for group in draft:
            if piece not in group.marks:
                groups.append(group)
            elif len(group.tiles) > 1:
                groups.append(group_of(group.kind, sorted(group.marks - {piece}), (), self.site))
        added = [new_group(piece.kind, Span(1, 2), self.site, self._random)] if is_replaced else []
        return (*groups, *added)


def _scene(settings: DesignSettings, brief: Brief, random: Random) -> Scene:
    given = settings.sketch or settings.like
    if given and brief.theme == SKETCH:
        return given.scene()
    pen = Pen(brief.size, random)
    THEMES[brief.theme].draw(pen)
    return given.scene(pen.scene()) if given else pen.scene()


def _clusters(marks: frozenset[Mark]) -> Iterator[list[Mark]]:
    """Pieces of one kind that stand side by side, which a variation moves together."""
    left = sorted(marks)
    while left:
        cluster = [left.pop()]
        for kind, x, y, _ in cluster:
            near = [m for m in left if m.kind == kind and abs(m.x - x) + abs(m.y - y) == 2]
            cluster += near
            left = [mark for mark in left if mark not in near]
        yield cluster
