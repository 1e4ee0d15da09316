"""The campaigns that ship."""

from gridproof.campaign.read import read_campaign
from gridproof.rockets.web.campaigning import SHIPPED

PATTERNS, RANDOM = (read_campaign(SHIPPED / name) for name in ("patterns", "random"))


def chapter_of(campaign, stop):
    return campaign.table.chapter[stop.listed.chapter].title


def last_of(campaign, chapter):
    return [stop for stop in campaign.stops if chapter_of(campaign, stop) == chapter][-1]
