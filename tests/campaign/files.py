def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def written(folder, *levels, head=""):
    """A campaign of one chapter, from the insides of its levels' tables."""
    tables = "".join(f"[[chapter.level]]\n{level}\n" for level in levels)
    text = (
        f'format = "gridproof-campaign/1"\ntitle = "T"\n{head}\n[[chapter]]\ntitle = "C"\n{tables}'
    )
    (folder / "campaign.toml").write_text(text, encoding="utf-8")
    return folder / "campaign.toml"
