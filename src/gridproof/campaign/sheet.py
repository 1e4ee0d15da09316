"""A campaign at a glance."""

from gridproof.campaign.read import Campaign
from gridproof.core.drawing.picture import Picture
from gridproof.corpus.make.sheet import Card, Section, sheet


def campaign_sheet(campaign: Campaign, *, spoils: bool = True) -> Picture:
    rules, table = campaign.game.rules, campaign.table
    sections = [Section(chapter.title, []) for chapter in table.chapter]
    for stop in campaign.stops:
        level, solution = stop.puzzle.level, stop.puzzle.solution
        picture = rules.picture(level, solution) if spoils else rules.unspoiled(level).picture
        card = Card(picture, f"{stop.number}. {stop.name}", stop.file)
        sections[stop.listed.chapter].cards.append(card)
    return sheet(table.title, sections, table.title + f", by {table.author}" * bool(table.author))
